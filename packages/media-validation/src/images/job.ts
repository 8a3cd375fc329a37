import type { Cleaned, NeedsCodec, NotCleanable } from '../clean/result.ts';
import type { Orientation } from '../metadata/exif.ts';
import { refusal, type Refusal } from '../refusal.ts';
import type { AcceptedImage, Dimensions } from '../verdict.ts';
import type { LookPlan } from './look.ts';
import type { Coding } from './picture.ts';

/** A picture that needs new pixels. */
export interface ImageJob extends Dimensions, LookPlan {
  kind: 'image';
  /** For the decoder: the file without its metadata, and with all of its look. */
  source: Uint8Array;
  coding: Coding;
  /** Present where the source is in a format that is never stored. */
  from?: 'TIFF' | 'BMP';
  /** A BMP's profile, which its unpacked pixels lack. */
  profile?: Uint8Array;
  /** Absent for a still. */
  frames?: number;
  /** Why it cannot be converted, where it could only be stripped. */
  obstacle?: Refusal;
  /** The end marker was missing, so only a decoder can tell whether the picture is whole. */
  lackedEnd?: boolean;
}

/** A HEIC or AVIF still, which becomes JPEG or PNG. */
export interface HeifJob {
  kind: 'heif';
  file: Uint8Array;
  isAv1: boolean;
  /** Present for a grid whose tiles can be decoded one by one: how they are turned once joined. */
  gridOrientation?: Orientation;
}

/** A decoded picture, interleaved and without padding. */
export interface Pixels extends Dimensions {
  data: Uint8Array | Uint16Array;
  channels: 3 | 4;
  premultiplied: boolean;
}

/** What `cleanImage` gives: as from `clean`, with bytes for its content. */
export type ImageResult =
  | Cleaned<AcceptedImage, Uint8Array>
  | NeedsCodec<ImageJob, Uint8Array>
  | NotCleanable;

/** A baseline JPEG is scaled row by row, and the rest have to fit in memory. */
export const MAX_ORIGINAL_PIXELS = { sequential: 210_000_000, other: 110_000_000 } as const;

/** The refusal of an original that has too many pixels to be decoded. */
export function originalPixelsRefusal(
  { width, height }: Dimensions,
  isSequential = false,
): Refusal | undefined {
  const limit = MAX_ORIGINAL_PIXELS[isSequential ? 'sequential' : 'other'];
  if (width * height <= limit) return undefined;
  const problem = `The picture has ${width}x${height} pixels, and at most ${limit / 1e6} million can be scaled down`;
  return refusal('too_many_pixels', problem);
}
