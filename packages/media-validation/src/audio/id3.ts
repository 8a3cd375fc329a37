import type { ByteSource } from '../byte-source.ts';
import { hasAscii, u32le, u8 } from '../bytes.ts';
import type { FileType } from '../verdict.ts';

// Where the tags lie that taggers put around any kind of sound: ID3v2 (id3.org), ID3v1, APE and Lyrics3.

/** What a file that starts with an ID3 tag is, unless what follows says otherwise. */
export const ID3_TYPE: FileType = { mimeType: 'audio/mpeg', ext: 'mp3' };

export const ID3_HEADER_BYTES = 10;
const ID3V1_BYTES = 128;
const APE_FOOTER_BYTES = 32;
const MAX_TAGS_IN_A_ROW = 100;

/** Seven bits to a byte, so that no byte looks like the start of an MP3 frame. */
export const syncsafe = (bytes: Uint8Array, at: number): number =>
  [0, 1, 2, 3].reduce((sum, index) => sum * 128 + (u8(bytes, at + index) & 0x7f), 0);

/** Of the whole ID3v2 tag that starts here, or else 0. */
export function id3Length(bytes: Uint8Array, at = 0): number {
  const version = u8(bytes, at + 3);
  if (!hasAscii(bytes, at, 'ID3') || version < 2 || version > 4) return 0;
  const hasFooter = version === 4 && (u8(bytes, at + 5) & 0x10) !== 0;
  return ID3_HEADER_BYTES * (hasFooter ? 2 : 1) + syncsafe(bytes, at + 6);
}

/** Where the file goes on after the tags at its start. */
export async function skipId3(source: ByteSource): Promise<number> {
  let offset = 0;
  for (let count = 0; count < MAX_TAGS_IN_A_ROW; count++) {
    const length = id3Length(await source.read(offset, ID3_HEADER_BYTES));
    if (length === 0) break;
    offset = Math.min(source.size, offset + length);
  }
  return offset;
}

/** Of the tag that `tail` ends with, or else 0. */
function lastTagLength(tail: Uint8Array): number {
  const end = tail.length;
  if (hasAscii(tail, end - APE_FOOTER_BYTES, 'APETAGEX')) {
    const hasHeader = u8(tail, end - 9) >= 0x80;
    return u32le(tail, end - 20) + (hasHeader ? APE_FOOTER_BYTES : 0);
  }
  if (hasAscii(tail, end - 9, 'LYRICS200'))
    return 15 + (Number(String.fromCharCode(...tail.subarray(end - 15, end - 9))) || 0);
  if (hasAscii(tail, end - ID3_HEADER_BYTES, '3DI\x04'))
    return 2 * ID3_HEADER_BYTES + syncsafe(tail, end - 4);
  // An APE tag's header can stand just so that its "TAG" is at this place.
  const isV1 = hasAscii(tail, end - ID3V1_BYTES, 'TAG');
  return isV1 && !hasAscii(tail, end - ID3V1_BYTES - 3, 'APETAGEX') ? ID3V1_BYTES : 0;
}

/** Where the tags at the file's end start, or else its size. */
export async function startOfTrailingTags(source: ByteSource, notBefore: number): Promise<number> {
  let end = source.size;
  for (let count = 0; count < MAX_TAGS_IN_A_ROW; count++) {
    const from = Math.max(notBefore, end - 2 * ID3V1_BYTES);
    const length = lastTagLength(await source.read(from, end - from));
    if (length <= 0 || end - length < notBefore) break;
    end -= length;
  }
  return end;
}
