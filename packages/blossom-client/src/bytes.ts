import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { join } from '@buzz/media-validation/format';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** A file's bytes. A `Blob` or a `ByteSource` is read piece by piece, and never held whole. */
export type Input = Blob | Uint8Array | ByteSource;

interface Hash {
  update(piece: Uint8Array): unknown;
  digest(): Uint8Array | Promise<Uint8Array>;
}

interface NodeGlobals {
  process?: { getBuiltinModule?(id: 'node:crypto'): { createHash(name: string): Hash } };
}

const PIECE_BYTES = 1 << 20;
const BLOCK_BYTES = 4 << 20;
const MAX_GATHERED_BYTES = 32 << 20;

export function sourceOf(input: Input): ByteSource {
  if (!(input instanceof Blob)) return toByteSource(input);
  return {
    size: input.size,
    read: async (offset, length) =>
      new Uint8Array(await input.slice(offset, offset + length).arrayBuffer()),
  };
}

/**
 * For going through a whole file. Each read of a `Blob` is a slow trip to another process, so reads
 * that move forward are served from large blocks, and the next block is fetched meanwhile.
 */
export function steadySourceOf(input: Input): ByteSource {
  const source = sourceOf(input);
  if (!(input instanceof Blob)) return source;
  const blocks = new Map<number, Promise<Uint8Array>>();
  let lastEnd = 0;

  function blockAt(index: number): Promise<Uint8Array> {
    const block = blocks.get(index) ?? source.read(index * BLOCK_BYTES, BLOCK_BYTES);
    blocks.set(index, block);
    // One that was fetched ahead may never be asked for.
    block.catch(() => {});
    return block;
  }

  async function read(offset: number, length: number): Promise<Uint8Array> {
    const index = Math.floor(offset / BLOCK_BYTES);
    const isOnward = blocks.has(index) || Math.abs(offset - lastEnd) <= PIECE_BYTES;
    lastEnd = offset + length;
    if (!isOnward || length > BLOCK_BYTES) return source.read(offset, length);
    for (const held of blocks.keys()) if (Math.abs(held - index) > 1) blocks.delete(held);
    const [block, next] = [blockAt(index), blockAt(index + 1)];
    const start = offset - index * BLOCK_BYTES;
    const rest = start + length - BLOCK_BYTES;
    // A copy, as from the `Blob` itself: the reader may keep it, or write in it.
    const parts = [(await block).subarray(start, start + length)];
    if (rest > 0) parts.push((await next).subarray(0, rest));
    return join(parts);
  }
  return { size: source.size, read };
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

/** Web Crypto is five times as fast as JavaScript, but takes only a whole file, and needs HTTPS. */
function createWebHash(): Hash {
  const slow = sha256.create();
  const gathered: Uint8Array[] = [];
  let room = 'subtle' in crypto ? MAX_GATHERED_BYTES : -1;
  return {
    update(piece) {
      room -= piece.length;
      if (room >= 0) gathered.push(new Uint8Array(piece));
      else for (const each of [...gathered.splice(0), piece]) slow.update(each);
    },
    async digest() {
      if (room < 0) return slow.digest();
      const whole = join(gathered) as Uint8Array<ArrayBuffer>;
      return new Uint8Array(await crypto.subtle.digest('SHA-256', whole));
    },
  };
}

function createHash(): Hash {
  const nodeCrypto = (globalThis as NodeGlobals).process?.getBuiltinModule?.('node:crypto');
  return nodeCrypto?.createHash('sha256') ?? createWebHash();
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
  onEnd(bytesToHex(await hash.digest()));
}

export async function sha256Of(pieces: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash();
  for await (const piece of pieces) hash.update(piece);
  return bytesToHex(await hash.digest());
}
