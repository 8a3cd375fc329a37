import { messageOf } from '../ui/format.ts';
import type { WorkerMessage } from './call.ts';

/** The worker's side of `callWorker`. */
export function answerCalls<Job, Result>(
  work: (job: Job, onProgress: (fraction: number) => void) => Result | Promise<Result>,
): void {
  const post = (message: WorkerMessage<Result>): void => postMessage(message);
  async function answer(job: Job): Promise<void> {
    try {
      post({ result: await work(job, (progress) => post({ progress })) });
    } catch (error) {
      post({ problem: messageOf(error) });
    }
  }
  addEventListener('message', ({ data }: MessageEvent<Job>) => void answer(data));
}
