import { IMAGE_FORMATS } from '../images/validate.ts';
import { DEFAULT_MAX_BYTES, sizeRefusal, type ValidationOptions } from '../limits.ts';
import { afterCleaning, refusal, type Refusal } from '../refusal.ts';
import { limitFor, refusalByType } from '../type-policy.ts';
import type { Dimensions } from '../verdict.ts';

/** A baseline JPEG is scaled row by row, and the rest have to fit in memory. */
export const MAX_ORIGINAL_PIXELS = { sequential: 210_000_000, other: 110_000_000 } as const;

/** A motion photo or a 200-megapixel JPEG is often over the limit that its cleaned copy meets. */
const IMAGE_ALLOWANCE = 2;

export interface OriginalOptions extends ValidationOptions {
  /** For a video that may shrink when it is converted. Default, and at least: the video limit. */
  maxOriginalVideoBytes?: number;
  /** Spares a copy of an image, whose bytes are then no longer the original's. */
  takesInput?: boolean;
}

const ROUTES = {
  image: IMAGE_FORMATS.map(({ mimeType }) => mimeType),
  heif: ['image/heic', 'image/heif', 'image/avif'],
  mp4: [
    'video/mp4',
    'video/quicktime',
    'video/x-m4v',
    'video/3gpp',
    'video/3gpp2',
    'application/mp4',
  ],
  /** Containers that only ffmpeg reads. */
  foreign: ['video/webm', 'video/matroska', 'video/vnd.avi', 'video/mp2t'],
};

export type Route = keyof typeof ROUTES;

export function routeFor(mimeType: string): Route | undefined {
  return (Object.keys(ROUTES) as Route[]).find((route) => ROUTES[route].includes(mimeType));
}

export function originalSizeRefusal(
  mimeType: string,
  size: number,
  options: OriginalOptions,
): Refusal | undefined {
  if (!mimeType.startsWith('image/')) {
    const video = Math.max(
      options.maxBytes?.video ?? DEFAULT_MAX_BYTES.video,
      options.maxOriginalVideoBytes ?? 0,
    );
    return sizeRefusal('video', size, { maxBytes: { video } });
  }
  const limit = limitFor(mimeType) === 'gif' ? 'gif' : 'image';
  const allowed = IMAGE_ALLOWANCE * (options.maxBytes?.[limit] ?? DEFAULT_MAX_BYTES[limit]);
  return sizeRefusal(limit, size, { maxBytes: { [limit]: allowed } });
}

export function originalPixelsRefusal(
  { width, height }: Dimensions,
  isSequential = false,
): Refusal | undefined {
  const limit = MAX_ORIGINAL_PIXELS[isSequential ? 'sequential' : 'other'];
  if (width * height <= limit) return undefined;
  const problem = `The picture has ${width}x${height} pixels, and at most ${limit / 1e6} million can be scaled down`;
  return afterCleaning(refusal('too_many_pixels', problem));
}

/** The refusal that an original's type and size alone would earn from the cleaner. */
export function refusalOfOriginal(
  original: { mimeType: string; ext?: string; size: number },
  options: OriginalOptions = {},
): Refusal | undefined {
  if (routeFor(original.mimeType))
    return originalSizeRefusal(original.mimeType, original.size, options);
  const reason = refusalByType(original, options);
  return reason && afterCleaning(reason);
}
