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

/** The last argument of every call. An abort rejects with the signal's reason. */
export interface Watch {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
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
  onProgress?.({ stage: 'waiting', reason, secs });
  let timer: number | undefined;
  const pause = new Promise((resolve) => (timer = setTimeout(resolve, secs * 1000)));
  await untilAborted(pause, signal).finally(() => clearTimeout(timer));
}
