/** Random access to a file that may be too large for memory. */
export interface ByteSource {
  readonly size: number;
  /** Returns fewer bytes than asked for only at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

const SCAN_BYTES = 1 << 16;

export function toByteSource(input: Uint8Array | ByteSource): ByteSource {
  if (!(input instanceof Uint8Array)) return input;
  return {
    size: input.length,
    read: (offset, length) => Promise.resolve(input.subarray(offset, offset + length)),
  };
}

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
