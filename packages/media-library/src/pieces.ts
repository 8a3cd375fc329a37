import type { ByteSource } from '@buzz/media-validation';
import { createHash, subtle } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

// Each piece is garbage as soon as it is written. Larger ones pile up between collections.
const PIECE_BYTES = 128 * 1024;

export async function* piecesOf(source: ByteSource): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES) {
    yield await source.read(offset, PIECE_BYTES);
  }
}

export async function digestOf(source: ByteSource, algorithm: 'sha256' | 'md5'): Promise<Buffer> {
  const hash = createHash(algorithm);
  for await (const piece of piecesOf(source)) {
    hash.update(piece);
    // Bytes that are in memory would otherwise be hashed without a pause for other requests.
    if (piece.length === PIECE_BYTES) await setImmediate();
  }
  return hash.digest();
}

/** A picture is in memory, so the thread pool can hash it while this thread serves others. */
export async function sha256Of(source: ByteSource, isInMemory: boolean): Promise<string> {
  const digest = isInMemory
    ? Buffer.from(await subtle.digest('SHA-256', await source.read(0, source.size)))
    : await digestOf(source, 'sha256');
  return digest.toString('hex');
}
