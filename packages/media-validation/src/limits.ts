import { refusal, refusalAt, Unreadable, type Place, type Refusal } from './refusal.ts';
import type { Dimensions } from './verdict.ts';

export interface ByteLimits {
  image: number;
  gif: number;
  video: number;
  attachment: number;
}

export interface ValidationOptions {
  maxBytes?: Partial<ByteLimits>;
  /** A PNG may hold one tEXt chunk with one of these keywords. Default: those of buzz's snapshots. */
  snapshotKeywords?: readonly string[];
  /** For PNG. Node's `zlib.crc32` is about ten times as fast as the default. */
  crc32?: (bytes: Uint8Array) => number;
}

const MIB = 1024 * 1024;

export const DEFAULT_MAX_BYTES: Readonly<ByteLimits> = {
  image: 50 * MIB,
  gif: 10 * MIB,
  video: 500 * MIB,
  attachment: 100 * MIB,
};

export const MAX_PIXELS = 25_000_000;

/** Segments, chunks, blocks or boxes in one file. */
const MAX_ELEMENTS = 100_000;

const PLURALS = { image: 'images', gif: 'GIFs', video: 'videos', attachment: 'attachments' };

export function sizeRefusal(
  limit: keyof ByteLimits,
  size: number,
  options: ValidationOptions,
): Refusal | undefined {
  const maxBytes = options.maxBytes?.[limit] ?? DEFAULT_MAX_BYTES[limit];
  if (size <= maxBytes) return undefined;
  const amount = maxBytes % MIB === 0 ? `${maxBytes / MIB} MiB` : `${maxBytes} bytes`;
  return refusal('file_too_large', `The file is over the limit of ${amount} for ${PLURALS[limit]}`);
}

export function pixelRefusal(place: Place, { width, height }: Dimensions): Refusal | undefined {
  if (width === 0 || height === 0) return refusalAt('malformed_file', place, 'gives no dimensions');
  if (width * height <= MAX_PIXELS) return undefined;
  return refusalAt(
    'too_many_pixels',
    place,
    `gives ${width}x${height} pixels, over the limit of ${MAX_PIXELS / 1e6} million`,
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
