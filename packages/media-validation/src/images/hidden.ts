import type { Removals } from '../clean/removed.ts';
import { refusal, type Refusal } from '../refusal.ts';
import type { Dimensions } from '../verdict.ts';
import { originalPixelsRefusal } from './job.ts';
import type { Picture } from './picture.ts';

/** A few kilobytes can claim hours of decoding. This is 240 whole frames of 1080p. */
const MAX_SEARCHED_PIXELS = 500_000_000;

/** Past these limits, a picture with transparency is not searched for hidden colours. */
export function searchRefusal(frames: readonly Dimensions[]): Refusal | undefined {
  const [first] = frames;
  if (first && frames.length === 1) return originalPixelsRefusal(first);
  const pixels = frames.reduce((sum, { width, height }) => sum + width * height, 0);
  if (pixels <= MAX_SEARCHED_PIXELS) return undefined;
  const problem = `The frames with transparency have over ${MAX_SEARCHED_PIXELS / 1e6} million pixels in all`;
  return refusal('too_complex', problem);
}

/**
 * Inside a document, a picture is searched only if its pixels are few for its size, as they are where
 * a photo is hidden. So an archive of thousands takes no longer than its size suggests.
 */
const IN_A_DOCUMENT = { pixelsPerByte: 8, maxPixels: 25_000_000 };

const REMARK =
  'A picture inside still holds colours under its transparent parts, or a frame that is never shown.';

/**
 * Erases what a picture hides. Inside a document every pixel stays, since a texture or a mask in an
 * archive may need them all, and its owner is told.
 */
export function dealWithHidden(
  file: Uint8Array,
  findHidden: Picture['findHidden'],
  pixels: number,
  removals: Removals,
  depth = 0,
): Uint8Array {
  if (!findHidden) return file;
  if (depth === 0) {
    const erase = findHidden(file);
    if (erase) removals.note('hidden_content');
    return erase?.() ?? file;
  }
  const isSearched =
    pixels <= Math.min(IN_A_DOCUMENT.maxPixels, IN_A_DOCUMENT.pixelsPerByte * file.length);
  if (isSearched && findHidden(file)) removals.remark(REMARK);
  return file;
}
