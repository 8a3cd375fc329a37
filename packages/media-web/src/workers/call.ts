export type WorkerMessage<Result> = { progress: number } | { result: Result } | { problem: string };

export interface Watch {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** A worker lives for one job, so cancelling is immediate and its memory is given back. */
export function callWorker<Result>(
  /** Of a `<name>.worker.ts`. */
  name: string,
  job: unknown,
  { signal, onProgress }: Watch = {},
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new Worker(`page/${name}.js`, { type: 'module' });
  return new Promise<Result>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(new Error('Cancelled.')));
    worker.addEventListener('error', () =>
      reject(new Error('A part of this page did not load. Check the connection.')),
    );
    worker.addEventListener('message', ({ data }: MessageEvent<WorkerMessage<Result>>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('result' in data) resolve(data.result);
      else reject(new Error(data.problem));
    });
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
