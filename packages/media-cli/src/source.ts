import type { ByteSource } from '@buzz/media-validation';
import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { Failure } from './failure.ts';
import type { ShowProgress } from './output.ts';

const PIECE_BYTES = 1 << 20;

export async function withFile<Result>(
  path: string,
  use: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  // Asked before opening, as opening a pipe would wait for its writer.
  const info = await stat(path);
  if (!info.isFile()) {
    const message = info.isDirectory()
      ? 'It is a folder: name the files in it.'
      : 'It is not a regular file: save it as one first.';
    throw new Failure('local', { code: 'file_error', message });
  }

  const file = await open(path);
  const read = async (offset: number, length: number): Promise<Uint8Array> => {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, info.size - offset)));
    const { bytesRead } = await file.read(bytes, 0, bytes.length, offset);
    if (bytesRead === bytes.length) return bytes;
    throw new Failure('local', {
      code: 'file_error',
      message: 'The file shrank while it was being read.',
    });
  };
  try {
    return await use({ size: info.size, read });
  } finally {
    await file.close();
  }
}

export async function* piecesOf(
  source: ByteSource,
  signal: AbortSignal,
  show?: ShowProgress,
): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES) {
    signal.throwIfAborted();
    show?.(offset / source.size);
    yield await source.read(offset, PIECE_BYTES);
  }
}

export async function sha256Of(pieces: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}
