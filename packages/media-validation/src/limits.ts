import type { ByteLimits } from './policy.ts';
import { refusal, refusalAt, Unreadable, type Place, type Refusal } from './refusal.ts';
import type { Dimensions } from './verdict.ts';

const MIB = 1024 * 1024;

/** Segments, chunks, blocks or boxes in one file. */
const MAX_ELEMENTS = 100_000;

const PLURALS: Record<keyof ByteLimits, string> = {
  image: 'images',
  gif: 'GIFs',
  video: 'videos',
  audio: 'audio',
  attachment: 'attachments',
};

export function sizeRefusal(
  limit: keyof ByteLimits,
  size: number,
  maxBytes: number,
): Refusal | undefined {
  if (size <= maxBytes) return undefined;
  const amount = maxBytes % MIB === 0 ? `${maxBytes / MIB} MiB` : `${maxBytes} bytes`;
  return refusal('file_too_large', `The file is over the limit of ${amount} for ${PLURALS[limit]}`);
}

export function pixelRefusal(
  place: Place,
  { width, height }: Dimensions,
  maxPixels: number,
): Refusal | undefined {
  if (width === 0 || height === 0) return refusalAt('malformed_file', place, 'gives no dimensions');
  if (width * height <= maxPixels) return undefined;
  return refusalAt(
    'too_many_pixels',
    place,
    `gives ${width}x${height} pixels, over the limit of ${maxPixels / 1e6} million`,
  );
}

/** Returns a function for a reader to call once for each element. */
export function elementCounter(max: number = MAX_ELEMENTS, what = 'parts'): (place: Place) => void {
  let count = 0;
  return (place) => {
    count += 1;
    if (count > max)
      throw new Unreadable(refusalAt('too_complex', place, `is past the limit of ${max} ${what}`));
  };
}
