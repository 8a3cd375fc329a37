import { once } from 'node:events';
import { Worker, type ResourceLimits } from 'node:worker_threads';

/** An idle thread still holds its heap, and WebAssembly's memory never shrinks. */
const IDLE_MS = 10_000;

/** Of all pools. */
const enders = new Map<Worker, () => Promise<unknown>>();

/** Frees their memory now, for work that needs all of it. */
export const endIdleThreads = (): Promise<unknown> =>
  Promise.all([...enders.values()].map((end) => end()));

export interface TaskOptions {
  transfer?: ArrayBuffer[];
  /** Ends the thread. */
  signal?: AbortSignal;
  /** The task takes much memory, so its thread ends with it. */
  isLast?: boolean;
}

/**
 * Gives a function that sends a task to a thread, and waits for its one answer. A thread starts
 * whenever none is idle, so callers limit how many tasks they run at once.
 */
export function threadsOf(
  script: URL,
  resourceLimits?: ResourceLimits,
): <Answer>(task: unknown, options?: TaskOptions) => Promise<Answer> {
  const idle = new Map<Worker, NodeJS.Timeout>();

  function wake(worker: Worker): void {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    enders.delete(worker);
    worker.ref();
  }

  function take(): Worker {
    // The most recent one, so that those which are not needed run out.
    const worker = [...idle.keys()].at(-1);
    if (!worker) {
      const options = { stdout: true, stderr: true, env: {}, execArgv: [], resourceLimits };
      const started = new Worker(script, options);
      // A thread that fails between tasks must end neither the process nor the next task.
      return started.on('error', () => wake(started));
    }
    wake(worker);
    return worker;
  }

  function rest(worker: Worker): void {
    worker.unref();
    const end = (): Promise<unknown> => {
      wake(worker);
      return worker.terminate();
    };
    enders.set(worker, end);
    idle.set(worker, setTimeout(() => void end(), IDLE_MS).unref());
  }

  return async <Answer>(task: unknown, { transfer, signal, isLast }: TaskOptions = {}) => {
    signal?.throwIfAborted();
    const worker = take();
    let isReusable = false;
    try {
      worker.postMessage(task, transfer);
      const [answer] = (await once(worker, 'message', { signal })) as [Answer];
      isReusable = !isLast;
      return answer;
    } finally {
      if (isReusable) rest(worker);
      else await worker.terminate();
    }
  };
}
