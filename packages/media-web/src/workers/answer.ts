import { messageOf } from '../ui/format.ts';
import type { WorkerMessage } from './call.ts';

/** How each browser words the failure of `import()`, which has no class of its own. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script failed/;

/** The worker's side of `callWorker`. */
export function answerCalls<Job, Result>(
  work: (job: Job, onProgress: (progress: unknown) => void) => Result | Promise<Result>,
): void {
  const post = (message: WorkerMessage<Result>): void => postMessage(message);
  async function answer(job: Job): Promise<void> {
    try {
      post({ result: await work(job, (progress) => post({ progress })) });
    } catch (error) {
      const problem = messageOf(error);
      post({ problem, isLoadFailure: FAILED_IMPORT.test(problem) });
    }
  }
  addEventListener('message', ({ data }: MessageEvent<Job>) => void answer(data));
}
