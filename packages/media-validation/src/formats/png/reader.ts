import crc32 from 'crc-32';
import { ascii, u32be } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import type { ValidationOptions } from '../../policy.ts';
import { malformed, truncated, Unreadable, type Place } from '../../refusal.ts';

export const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';

export interface Chunk extends Place {
  type: string;
  payload: Uint8Array;
  /** Past the CRC. */
  end: number;
}

/** Yields the chunks up to and including IEND. */
export function* readChunks(bytes: Uint8Array): Generator<Chunk> {
  const count = elementCounter();
  for (let offset = PNG_SIGNATURE.length; ;) {
    if (offset + 8 > bytes.length) throw new Unreadable(truncated({ element: 'PNG data', offset }));
    const type = ascii(bytes, offset + 4, 4);
    const place = { element: `PNG chunk ${type}`, offset };
    count(place);
    if (!/^[A-Za-z]{4}$/.test(type))
      throw new Unreadable(malformed(place, 'has an impossible name'));

    const end = offset + 12 + u32be(bytes, offset);
    if (end > bytes.length) throw new Unreadable(truncated(place));

    yield {
      element: place.element,
      offset,
      type,
      payload: bytes.subarray(offset + 8, end - 4),
      end,
    };
    if (type === 'IEND') return;
    offset = end;
  }
}

export function hasRightCrc(
  bytes: Uint8Array,
  { offset, end }: Chunk,
  { crc32: checksum = crc32.buf }: ValidationOptions = {},
): boolean {
  return checksum(bytes.subarray(offset + 4, end - 4)) >>> 0 === u32be(bytes, end - 4);
}
