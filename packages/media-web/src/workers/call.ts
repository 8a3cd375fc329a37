export type WorkerMessage<Result, Progress = unknown> =
  | { progress: Progress }
  | { result: Result }
  | { problem: string; isLoadFailure: boolean };

interface Watch<Progress> {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** A worker's code comes from the server when it is first needed, and the server may be away. */
export class LoadFailure extends Error {
  constructor() {
    super('A part of this page did not load. Check your connection, or reload the page.');
  }
}

/** `name` is that of a `<name>.worker.ts`. */
export const startWorker = (name: string): Worker =>
  new Worker(`page/${name}.js`, { type: 'module' });

/** After a failure or an abort, the worker must not be used again. */
export function askWorker<Result, Progress>(
  worker: Worker,
  job: unknown,
  { signal, onProgress }: Watch<Progress>,
): Promise<Result> {
  const ended = new AbortController();
  const untilEnded = { signal: ended.signal };
  return new Promise<Result>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(new Error('Cancelled.')), untilEnded);
    worker.addEventListener('error', () => reject(new LoadFailure()), untilEnded);
    const hear = ({ data }: MessageEvent<WorkerMessage<Result, Progress>>): void => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('result' in data) resolve(data.result);
      else reject(data.isLoadFailure ? new LoadFailure() : new Error(data.problem));
    };
    worker.addEventListener('message', hear, untilEnded);
    worker.postMessage(job);
  }).finally(() => ended.abort());
}

/** The worker lives for one job, so cancelling is immediate and its memory is given back. */
export function callWorker<Result>(
  name: string,
  job: unknown,
  watch: Watch<never> = {},
): Promise<Result> {
  const worker = startWorker(name);
  return askWorker<Result, never>(worker, job, watch).finally(() => worker.terminate());
}
