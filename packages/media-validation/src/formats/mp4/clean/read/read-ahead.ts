import type { ByteSource } from '../../../../byte-source.ts';

/**
 * Serves small reads that move forward from few large ones. No byte is read ahead twice, so a file
 * whose tables jump back and forth cannot multiply the work.
 */
export function readingAhead(source: ByteSource, windowBytes: number): ByteSource {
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
