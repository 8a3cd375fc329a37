import { UploadRefused } from './request.ts';

const MIN_BYTES = 4096;

/**
 * Passes a body on, and fails it once `patienceMs` of waiting have brought less than 4 KiB.
 * Only time spent waiting for the sender counts, so a slow disk is not held against it.
 */
export async function* demandProgress(
  body: AsyncIterable<Uint8Array>,
  patienceMs = 20_000,
): AsyncGenerator<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  let waitedMs = 0;
  let received = 0;
  try {
    for (;;) {
      const askedAt = performance.now();
      const next = await nextWithin(chunks, patienceMs - waitedMs);
      if (next.done) return;
      waitedMs += performance.now() - askedAt;
      received += next.value.length;
      if (received >= MIN_BYTES) [waitedMs, received] = [0, 0];
      yield next.value;
    }
  } finally {
    // Not awaited: a stalled sender's iterator would never answer.
    chunks.return?.().catch(() => undefined);
  }
}

function nextWithin(
  chunks: AsyncIterator<Uint8Array>,
  timeoutMs: number,
): Promise<IteratorResult<Uint8Array>> {
  const refuse = (code: 'upload_stalled' | 'wrong_length', message: string): UploadRefused =>
    new UploadRefused({ code, message });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(refuse('upload_stalled', 'The upload stalled.')),
      Math.max(1, timeoutMs),
    );
    void chunks
      .next()
      .then(resolve, () => reject(refuse('wrong_length', 'The upload broke off before its end.')))
      .finally(() => clearTimeout(timer));
  });
}
