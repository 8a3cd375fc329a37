import { useSignal } from '@preact/signals';
import { explain } from '../server/problems.ts';

export interface Action {
  isBusy: boolean;
  problem: string | undefined;
  /** Does nothing while earlier work is under way. */
  run: (work: () => unknown) => void;
}

/** Work that a button starts, and that may take a while or fail. */
export function useAction(): Action {
  const isBusy = useSignal(false);
  const problem = useSignal<string | undefined>(undefined);
  async function run(work: () => unknown): Promise<void> {
    if (isBusy.value) return;
    isBusy.value = true;
    problem.value = undefined;
    try {
      await work();
    } catch (error) {
      problem.value = explain(error);
    }
    isBusy.value = false;
  }
  return { isBusy: isBusy.value, problem: problem.value, run: (work) => void run(work) };
}
