import type { Preparer, Progress } from '@buzz/blossom-client';
import type { Prepared } from '@buzz/blossom-client/prepare';
import { askWorker, startWorker } from '../workers/call.ts';

const IDLE_MS = 10_000;

/** Starting a worker takes longer than cleaning a photo, so each serves a whole batch. */
const idle: Worker[] = [];
let idleTimer: number | undefined;

/** By the upload's signal, so that one which is tried again is not cleaned again. */
const results = new WeakMap<AbortSignal, { job: string; prepared: Prepared }>();

function keep(worker: Worker): void {
  idle.push(worker);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => idle.splice(0).forEach((each) => each.terminate()), IDLE_MS);
}

/** Cleans off the page's thread, where the file's original bytes can reach no network. */
export const prepareInWorker: Preparer = async (file, job, watch) => {
  const earlier = watch.signal && results.get(watch.signal);
  if (earlier?.job === JSON.stringify(job)) return earlier.prepared;
  const worker = idle.pop() ?? startWorker('cleaner');
  try {
    const prepared = await askWorker<Prepared, Progress>(worker, { file, job }, watch);
    if (watch.signal) results.set(watch.signal, { job: JSON.stringify(job), prepared });
    keep(worker);
    return prepared;
  } catch (error) {
    worker.terminate();
    throw error;
  }
};
