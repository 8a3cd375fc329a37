import { ascii, u32be } from '../../bytes.ts';
import type { FileType } from '../../verdict.ts';

export const MP4: FileType = { mimeType: 'video/mp4', ext: 'mp4' };
export const M4A: FileType = { mimeType: 'audio/mp4', ext: 'm4a' };
export const QUICKTIME: FileType = { mimeType: 'video/quicktime', ext: 'mov' };

const MP4_BRAND = /^(?:iso[m2-9]|mp4[12]|avc1|dash|M4V )$/;
const HEIF_BRAND = /^(?:mif[1-3]|msf1)$/;
const MAX_BRAND_LIST_BYTES = 1024;

/** The major brand, then the compatible ones. */
export function brandsOf(head: Uint8Array): string[] {
  const isLarge = u32be(head, 0) === 1;
  const start = isLarge ? 16 : 8;
  const end = Math.min(u32be(head, isLarge ? 12 : 0), MAX_BRAND_LIST_BYTES);
  const brands = [ascii(head, start, 4)];
  for (let at = start + 8; at + 4 <= end; at += 4) brands.push(ascii(head, at, 4));
  return brands;
}

/** `guess` is by the major brand. Pictures and sound often list an MP4 brand too, so they go first. */
export function ftypContainerType(head: Uint8Array, guess: FileType | undefined): FileType {
  const brands = brandsOf(head);
  if (guess && /^(?:image|audio)\//.test(guess.mimeType)) return guess;
  if (brands.some((brand) => HEIF_BRAND.test(brand)))
    return { mimeType: 'image/heif', ext: 'heif' };
  if (brands.includes('qt  ')) return QUICKTIME;
  if (brands.some((brand) => MP4_BRAND.test(brand))) return MP4;
  return guess && guess.mimeType !== MP4.mimeType
    ? guess
    : { mimeType: 'application/mp4', ext: 'bmff' };
}
