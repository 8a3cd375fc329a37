import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** A file's bytes. A `Blob` or a `ByteSource` is read piece by piece, and never held whole. */
export type Input = Blob | Uint8Array | ByteSource;

interface Hash {
  update(piece: Uint8Array): unknown;
  digest(): Uint8Array;
}

interface NodeGlobals {
  process?: { getBuiltinModule?(id: 'node:crypto'): { createHash(name: string): Hash } };
}

const PIECE_BYTES = 1 << 20;

export function sourceOf(input: Input): ByteSource {
  if (!(input instanceof Blob)) return toByteSource(input);
  return {
    size: input.size,
    read: async (offset, length) =>
      new Uint8Array(await input.slice(offset, offset + length).arrayBuffer()),
  };
}

export const sizeOf = (input: Input): number => sourceOf(input).size;

export function sliceOf(input: Input, start: number, size: number): Input {
  if (input instanceof Blob) return input.slice(start, start + size);
  return {
    size,
    read: (offset, length) => sourceOf(input).read(start + offset, Math.min(length, size - offset)),
  };
}

export async function* piecesOf(
  input: Input,
  pieceBytes = PIECE_BYTES,
): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  const source = sourceOf(input);
  for (let offset = 0; offset < source.size; offset += pieceBytes)
    yield (await source.read(offset, pieceBytes)) as Uint8Array<ArrayBuffer>;
}

/** Each piece goes to the browser's blob store at once, so a video is never whole in the heap. */
export async function blobOf(pieces: AsyncIterable<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const piece of pieces) parts.push(new Blob([piece as Uint8Array<ArrayBuffer>]));
  return new Blob(parts, { type: 'application/octet-stream' });
}

/** Web Crypto cannot hash piece by piece, and Node's hash is many times faster than JavaScript's. */
function createHash(): Hash {
  const nodeCrypto = (globalThis as NodeGlobals).process?.getBuiltinModule?.('node:crypto');
  return nodeCrypto?.createHash('sha256') ?? sha256.create();
}

/** Passes the pieces on, and then gives their SHA-256 to `onEnd`. */
export async function* hashed(
  pieces: AsyncIterable<Uint8Array>,
  onEnd: (sha256: string) => void,
): AsyncGenerator<Uint8Array, void> {
  const hash = createHash();
  for await (const piece of pieces) {
    hash.update(piece);
    yield piece;
  }
  onEnd(bytesToHex(hash.digest()));
}

export async function sha256Of(pieces: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash();
  for await (const piece of pieces) hash.update(piece);
  return bytesToHex(hash.digest());
}
