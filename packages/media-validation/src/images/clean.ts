import { haveSameBytes } from '../bytes.ts';
import { imageFormatOf, validateImage, type ImageFormat } from './validate.ts';
import { MAX_PIXELS, sizeRefusal, type ValidationOptions } from '../limits.ts';
import { afterCleaning, refusal, Unreadable, type Refusal } from '../refusal.ts';
import type { AcceptedImage, Dimensions } from '../verdict.ts';
import type { Cicp } from '../metadata/cicp.ts';
import { join, joinWithin } from '../clean/join.ts';
import type { Orientation } from '../metadata/exif.ts';
import {
  originalPixelsRefusal,
  originalSizeRefusal,
  type OriginalOptions,
} from '../clean/originals.ts';
import type { Cleaned, NeedsCodec, NotCleanable } from '../clean/outcome.ts';
import { inTellingOrder, type Removed } from '../clean/removed.ts';
import { stripGif } from '../formats/gif/clean.ts';
import { stripJpeg } from '../formats/jpeg/clean.ts';
import { stripPng } from '../formats/png/clean.ts';
import type { Coding, Strip, Stripped } from './stripped.ts';
import { stripWebp } from '../formats/webp/clean.ts';

/** A still image that needs a decoder. The dimensions are as stored, before it is turned. */
export interface ImageJob extends Dimensions {
  kind: 'image';
  /** For the decoder: only allowed structure, and the colour profile if that has an effect. */
  source: Uint8Array;
  coding: Coding;
  orientation: Orientation;
  convertsColours: boolean;
  /** The colour space, where code points name it and no profile does. */
  cicp: Cicp | undefined;
  /** Whole chunks that go after the header of the new PNG. */
  pngChunks: Uint8Array[];
  /** The end marker was missing, so only a decoder can tell whether the picture is whole. */
  lackedEnd: boolean;
}

export type ImageCleaning =
  | Cleaned<AcceptedImage, Uint8Array>
  | NeedsCodec<ImageJob>
  | NotCleanable;

const STRIPS: Record<string, Strip> = {
  jpg: stripJpeg,
  png: stripPng,
  webp: stripWebp,
  gif: stripGif,
};

function throwRefusal(reason: Refusal | undefined): void {
  if (reason) throw new Unreadable(reason);
}

/** The same fault with its offset in the original, which is the file that the user has. */
function asInOriginal(reason: Refusal, original: Uint8Array, options: ValidationOptions): Refusal {
  const verdict = validateImage(original, options);
  const twin = verdict.ok
    ? undefined
    : verdict.refusals.find(
        ({ code, element }) => code === reason.code && element === reason.element,
      );
  return twin ?? reason;
}

function needsCodec(
  { bytes, coding, orientation, colour, pngChunks = [], missingEnd }: Stripped,
  { width, height }: Dimensions,
  removed: Removed[],
): NeedsCodec<ImageJob> {
  throwRefusal(originalPixelsRefusal({ width, height }, coding.isSequential));
  const needs = [
    ...(orientation === 1 ? [] : ['turned upright']),
    ...(colour ? ['converted to sRGB'] : []),
    ...(width * height > MAX_PIXELS ? [`scaled down to ${MAX_PIXELS / 1e6} million pixels`] : []),
  ];
  return {
    status: 'needs_codec',
    job: {
      kind: 'image',
      source: colour?.source() ?? bytes,
      width,
      height,
      coding,
      orientation,
      convertsColours: colour !== undefined,
      cicp: colour?.cicp,
      pngChunks,
      lackedEnd: missingEnd !== undefined,
    },
    removed,
    refusal:
      missingEnd ??
      refusal(
        'metadata_forbidden',
        `The picture has to be ${needs.join(' and ')}, which takes new pixels`,
      ),
  };
}

function cleanAs(
  format: ImageFormat,
  strip: Strip,
  original: Uint8Array,
  options: OriginalOptions,
): ImageCleaning {
  const removed = new Set<Removed>();
  const stripped = strip(original, (kind) => removed.add(kind), options);
  const { bytes: outline, parts, isAnimated, orientation, colour, missingEnd } = stripped;
  if (isAnimated) throwRefusal(missingEnd);

  const verdict = validateImage(outline, {
    ...options,
    maxBytes: { image: Infinity, gif: Infinity },
  });
  const fault = verdict.ok
    ? undefined
    : verdict.refusals.find(({ code }) => isAnimated || code !== 'too_many_pixels');
  throwRefusal(fault && asInOriginal(fault, original, options));

  const isOriginalSpent = options.takesInput && removed.size > 0 && !colour;
  const bytes = parts ? (isOriginalSpent ? joinWithin(original, parts) : join(parts)) : outline;
  if (removed.size === 0 && !haveSameBytes(bytes, original)) removed.add('other');

  if (!verdict.ok)
    return needsCodec(
      { ...stripped, bytes },
      format.check(outline, () => {}, options),
      inTellingOrder(removed),
    );
  if (!isAnimated && (orientation !== 1 || colour || missingEnd))
    return needsCodec({ ...stripped, bytes }, verdict.file, inTellingOrder(removed));

  throwRefusal(sizeRefusal(format.limit, bytes.length, options));
  if (colour) removed.add('unapplied_profile').delete('colour_profile');
  if (orientation !== 1) removed.add('unapplied_orientation');
  return {
    status: 'cleaned',
    content: bytes,
    file: verdict.file,
    removed: inTellingOrder(removed),
  };
}

/** Cleans a JPEG, PNG, WebP or GIF without decoding any pixel. */
export function cleanImage(original: Uint8Array, options: OriginalOptions = {}): ImageCleaning {
  try {
    const format = imageFormatOf(original);
    const strip = format && STRIPS[format.ext];
    if (!strip)
      throw new Unreadable(
        refusal('unsupported_type', 'The file is not a JPEG, PNG, GIF or WebP image'),
      );
    throwRefusal(originalSizeRefusal(format.mimeType, original.length, options));
    return cleanAs(format, strip, original, options);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: afterCleaning(error.refusal) };
  }
}
