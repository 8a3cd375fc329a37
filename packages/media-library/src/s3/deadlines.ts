// The SDK's socket timeout would also count the time in which a slow reader holds a download up,
// and starts anew with each retry. So only time spent waiting for the store is counted.

export const silence = (ms: number): Error => new Error(`The store did not answer for ${ms} ms.`);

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
