/** What a call is doing. `fraction` runs from 0 to 1, where it is known. */
export type Progress =
  | {
      stage:
        | 'cleaning'
        | 'converting'
        | 'hashing'
        | 'signing'
        | 'sending'
        | 'storing'
        | 'downloading'
        | 'cancelling';
      fraction?: number | undefined;
    }
  | { stage: 'waiting'; reason: 'busy' | 'away'; secs: number };

/** The last argument of every call. An abort rejects with the signal's reason, and a callback that fails with its error. */
export interface Watch {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => unknown) | undefined;
}

/** For work that reports from event handlers, where nobody could catch what the callback throws. */
export async function abortingWithCallback<Value>(
  { signal, onProgress }: Watch,
  work: (watch: Watch) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const forward = (): void => controller.abort(signal?.reason);
  const report = (progress: Progress): void => {
    new Promise((resolve) => resolve(onProgress?.(progress))).catch((error: unknown) =>
      controller.abort(error),
    );
  };
  signal?.addEventListener('abort', forward);
  if (signal?.aborted) forward();
  return work({ signal: controller.signal, onProgress: report }).finally(() =>
    signal?.removeEventListener('abort', forward),
  );
}

/** Settles as `work` does, or as soon as the signal aborts. */
export async function untilAborted<Value>(
  work: Value | Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  let onAbort = (): void => {};
  const abortion = new Promise<never>((_, reject) => (onAbort = () => reject(signal?.reason)));
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) onAbort();
  return Promise.race([abortion, work]).finally(() =>
    signal?.removeEventListener('abort', onAbort),
  );
}

export async function wait(
  secs: number,
  reason: 'busy' | 'away',
  { signal, onProgress }: Watch,
): Promise<void> {
  await onProgress?.({ stage: 'waiting', reason, secs });
  let timer: number | undefined;
  const pause = new Promise((resolve) => (timer = setTimeout(resolve, secs * 1000)));
  await untilAborted(pause, signal).finally(() => clearTimeout(timer));
}
