import { finished, Readable } from 'node:stream';

// The SDK's socket timeout would also count the time in which a slow reader holds a download up,
// and starts anew with each retry. These count only time spent waiting for the store.

const silence = (ms: number): Error => new Error(`The store did not answer for ${ms} ms.`);

export interface Deadline {
  abortSignal: AbortSignal;
  /** Starts the wait anew, after progress. */
  extend: () => void;
  abort: (reason: Error) => void;
}

/** Bounds one call, retries included. */
export async function within<Result>(
  ms: number,
  call: (deadline: Deadline) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (reason: Error): void => controller.abort(reason);
  const timer = setTimeout(() => abort(silence(ms)), ms);
  try {
    return await call({
      abortSignal: controller.signal,
      extend: () => void timer.refresh(),
      abort,
    });
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** The same body, which fails if the store leaves a reader waiting. */
export function failingOnSilence(body: Readable, ms: number): Readable {
  let timer: NodeJS.Timeout | undefined;
  const watched = new Readable({
    read() {
      clearTimeout(timer);
      timer = setTimeout(() => watched.destroy(silence(ms)), ms);
      body.resume();
    },
    destroy(error, done) {
      clearTimeout(timer);
      body.destroy();
      done(error);
    },
  });
  body.pause().on('data', (chunk: Uint8Array) => {
    clearTimeout(timer);
    if (!watched.push(chunk)) body.pause();
  });
  finished(body, (error) => {
    clearTimeout(timer);
    if (error) watched.destroy(error);
    else watched.push(null);
  });
  return watched;
}
