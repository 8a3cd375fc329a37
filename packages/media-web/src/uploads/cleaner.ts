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

/** One that has seen no file yet, and so has no memory to give back. */
let spare: Worker | undefined;

/** Starts a worker while its user is still choosing or dragging files. */
export function expectFiles(): void {
  if (spare || idle.length > 0) return;
  const worker = (spare = startWorker('cleaner'));
  worker.addEventListener('error', () => spare === worker && (spare = undefined));
}

function takeWorker(): Worker {
  const worker = spare ?? idle.pop() ?? startWorker('cleaner');
  spare = undefined;
  return worker;
}

/** Cleans off the page's thread, where the file's original bytes can reach no network. */
export const prepareInWorker: Preparer = async (file, job, watch) => {
  const earlier = watch.signal && results.get(watch.signal);
  if (earlier?.job === JSON.stringify(job)) return earlier.prepared;
  const worker = takeWorker();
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
