import { join } from './join.ts';

/** Random access to a file that may be too large for memory. */
export interface ByteSource {
  readonly size: number;
  /** Returns fewer bytes than asked for only at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

const SCAN_BYTES = 1 << 16;

/** Gives bytes in memory the shape of a `ByteSource`. */
export function toByteSource(input: Uint8Array | ByteSource): ByteSource {
  if (!(input instanceof Uint8Array)) return input;
  return {
    size: input.length,
    read: (offset, length) => Promise.resolve(input.subarray(offset, offset + length)),
  };
}

/** The whole of a file that is known to be small. */
export const readAll = (source: ByteSource): Promise<Uint8Array> => source.read(0, source.size);

/** A range of a file, as a file. */
export function sliceOf(source: ByteSource, start: number, end: number): ByteSource {
  const size = Math.max(0, Math.min(end, source.size) - start);
  return {
    size,
    read: (offset, length) =>
      source.read(start + offset, Math.max(0, Math.min(length, size - offset))),
  };
}

/** Several pieces as one file. Nothing is read until the result is. */
export function concatenate(pieces: readonly (Uint8Array | ByteSource)[]): ByteSource {
  let size = 0;
  const placed = pieces.map(toByteSource).map((source) => {
    const start = size;
    size += source.size;
    return { source, start, end: size };
  });

  async function read(offset: number, length: number): Promise<Uint8Array> {
    const end = Math.min(offset + length, size);
    const first = firstIndex(placed.length, (index) => (placed[index]?.end ?? 0) > offset);
    const parts: Uint8Array[] = [];
    for (let index = first, piece; (piece = placed[index]) && piece.start < end; index++) {
      const from = Math.max(offset, piece.start);
      parts.push(await piece.source.read(from - piece.start, Math.min(end, piece.end) - from));
    }
    return parts.length === 1 && parts[0] ? parts[0] : join(parts);
  }
  return { size, read };
}

/**
 * Serves small reads that move forward from few large ones. No byte is read ahead twice, so a file
 * whose tables jump back and forth cannot multiply the work.
 */
export function readingAhead(source: ByteSource, windowBytes: number = 1 << 20): ByteSource {
  let start = 0;
  let window: Uint8Array = new Uint8Array();
  return {
    size: source.size,
    async read(offset, length) {
      if (offset < start) return source.read(offset, length);
      const windowEnd = start + window.length;
      if (offset + length > windowEnd) {
        window = await source.read(offset, Math.max(length, windowBytes));
        start = offset;
      }
      return window.subarray(offset - start, offset - start + length);
    },
  };
}

/**
 * Pieces of known sizes, each made when it is read. Only the latest is kept, so a long file that is
 * rewritten piece by piece takes little memory.
 */
export function madeOnDemand<Plan extends { size: number }>(
  plans: readonly Plan[],
  make: (plan: Plan) => Promise<Uint8Array>,
): ByteSource[] {
  let latest: { plan: Plan; bytes: Promise<Uint8Array> } | undefined;
  return plans.map((plan) => ({
    size: plan.size,
    async read(offset, length) {
      if (latest?.plan !== plan) latest = { plan, bytes: make(plan) };
      return (await latest.bytes).subarray(offset, offset + length);
    },
  }));
}

/** The first index below `count` that passes a test which, once passed, stays passed. Else `count`. */
export function firstIndex(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A file's last bytes, or all of a shorter one. */
export function readTail(source: ByteSource, length: number): Promise<Uint8Array> {
  return source.read(Math.max(0, source.size - length), length);
}

/** Reads a range piece by piece, and stops at the first piece that fails the test. */
export async function everyPiece(
  source: ByteSource,
  range: { start: number; end: number },
  test: (piece: Uint8Array) => boolean,
): Promise<boolean> {
  for (let offset = range.start; offset < range.end; offset += SCAN_BYTES) {
    if (!test(await source.read(offset, Math.min(SCAN_BYTES, range.end - offset)))) return false;
  }
  return true;
}
