import { crcOf } from '../../audio/crc.ts';
import { FULL_SEGMENT, segmentsOf } from '../../audio/xiph.ts';
import { readingAhead, type ByteSource } from '../../byte-source.ts';
import { hasAscii, u32le, u8, viewOf } from '../../bytes.ts';
import { join } from '../../join.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, Unreadable, type Place } from '../../refusal.ts';

// RFC 3533. A stream's packets are cut into segments of 255 bytes, and a page holds up to 255 of those.

export const FLAGS = { continued: 1, first: 2, last: 4 };
export const HEADER_BYTES = 27;
export const MAX_PAGE_BYTES = HEADER_BYTES + 255 + 255 * 255;

const crc32 = crcOf(32, 0x04c1_1db7);
const CRC_AT = 22;
const NO_CRC = new Uint8Array(4);

export interface Page extends Place {
  bytes: Uint8Array;
  flags: number;
  /** How many samples the stream has up to this page's last whole packet, or -1 if none ends here. */
  granule: number;
  serial: number;
  sequence: number;
  segments: Uint8Array;
  body: Uint8Array;
}

/** The whole page that `bytes` start with. It stands at `offset` in the file. */
export function pageIn(bytes: Uint8Array, offset: number): Page | undefined {
  if (!hasAscii(bytes, 0, 'OggS\0')) return undefined;
  const bodyAt = HEADER_BYTES + u8(bytes, HEADER_BYTES - 1);
  const segments = bytes.subarray(HEADER_BYTES, bodyAt);
  const end = segments.reduce((at, length) => at + length, bodyAt);
  if (end > bytes.length) return undefined;
  return {
    element: 'Ogg page',
    offset,
    bytes: bytes.subarray(0, end),
    flags: u8(bytes, 5),
    granule: (u32le(bytes, 10) | 0) * 2 ** 32 + u32le(bytes, 6),
    serial: u32le(bytes, 14),
    sequence: u32le(bytes, 18),
    segments,
    body: bytes.subarray(bodyAt, end),
  };
}

const checksumOf = (page: Uint8Array): number =>
  crc32(page.subarray(CRC_AT + 4), crc32(NO_CRC, crc32(page.subarray(0, CRC_AT))));

/** Stops at the first bytes that are no whole page. */
export async function* readPages(file: ByteSource): AsyncGenerator<Page> {
  const source = readingAhead(file);
  const count = elementCounter(2_000_000, 'pages');
  for (let offset = 0; offset < file.size;) {
    const page = pageIn(
      await source.read(offset, Math.min(MAX_PAGE_BYTES, file.size - offset)),
      offset,
    );
    if (!page) return;
    count(page);
    if (checksumOf(page.bytes) !== u32le(page.bytes, CRC_AT))
      throw new Unreadable(malformed(page, 'has a wrong CRC'));
    yield page;
    offset += page.bytes.length;
  }
}

/** Gives a page its stream and its place there, and the checksum that follows from them. */
export function stamp(page: Uint8Array, serial: number, sequence: number): Uint8Array {
  const view = viewOf(page);
  view.setUint8(5, view.getUint8(5) & (FLAGS.continued | FLAGS.first | FLAGS.last));
  view.setUint32(14, serial, true);
  view.setUint32(18, sequence, true);
  view.setUint32(CRC_AT, checksumOf(page), true);
  return page;
}

/** It still has to be stamped. */
export function writePage({
  flags,
  granule,
  segments,
  body,
}: Pick<Page, 'flags' | 'granule' | 'segments' | 'body'>): Uint8Array {
  const page = join(['OggS\0', [flags], new Uint8Array(20), [segments.length], segments, body]);
  viewOf(page).setBigInt64(6, BigInt(granule), true);
  return page;
}

/** Pages that hold just these packets, which come before any sound. */
export function writeHeaderPages(packets: readonly Uint8Array[], flags = 0): Uint8Array[] {
  const all = Uint8Array.from(packets.flatMap(segmentsOf));
  const content = join(packets);
  const pages: Uint8Array[] = [];
  for (let index = 0, at = 0; index < all.length; index += 255) {
    const segments = all.subarray(index, index + 255);
    const body = content.subarray(at, (at = segments.reduce((end, length) => end + length, at)));
    const granule = segments.some((length) => length < FULL_SEGMENT) ? 0 : -1;
    const continued = all[index - 1] === FULL_SEGMENT ? FLAGS.continued : 0;
    pages.push(writePage({ flags: flags | continued, granule, segments, body }));
  }
  return pages;
}
