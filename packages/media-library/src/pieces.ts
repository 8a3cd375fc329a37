import type { ByteSource } from '@buzz/media-validation';

// Each piece is garbage as soon as it is written. Larger ones pile up between collections.
const PIECE_BYTES = 128 * 1024;

export async function* piecesOf(source: ByteSource): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES) {
    yield await source.read(offset, PIECE_BYTES);
  }
}
