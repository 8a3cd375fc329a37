import { haveSameBytes } from '../bytes.ts';
import { Removals, type Disclosure } from '../clean/removed.ts';
import type { CleanOptions, NeedsCodec } from '../clean/result.ts';
import { join, joinWithin } from '../join.ts';
import type { Rules } from '../policy.ts';
import { refusal, throwRefusal, type Refusal } from '../refusal.ts';
import { refusalByType } from '../type-policy.ts';
import type { Dimensions } from '../verdict.ts';
import { validateAs, type ImageFormat } from './format.ts';
import type { ImageJob, ImageResult } from './job.ts';
import type { Strip, Stripped } from './stripped.ts';
import { validateImage } from './validate.ts';

/** A baseline JPEG is scaled row by row, and the rest have to fit in memory. */
export const MAX_ORIGINAL_PIXELS = { sequential: 210_000_000, other: 110_000_000 } as const;

export function originalPixelsRefusal(
  { width, height }: Dimensions,
  isSequential = false,
): Refusal | undefined {
  const limit = MAX_ORIGINAL_PIXELS[isSequential ? 'sequential' : 'other'];
  if (width * height <= limit) return undefined;
  const problem = `The picture has ${width}x${height} pixels, and at most ${limit / 1e6} million can be scaled down`;
  return refusal('too_many_pixels', problem);
}

/** The same fault with its offset in the original, which is the file that the user has. */
function asInOriginal(reason: Refusal, original: Uint8Array, options: Rules): Refusal {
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
  disclosure: Disclosure,
  { policy: { maxPixels } }: Rules,
): NeedsCodec<ImageJob, Uint8Array> {
  throwRefusal(originalPixelsRefusal({ width, height }, coding.isSequential));
  const needs = [
    ...(orientation === 1 ? [] : ['turned upright']),
    ...(colour ? ['converted to sRGB'] : []),
    ...(width * height > maxPixels ? [`scaled down to ${maxPixels / 1e6} million pixels`] : []),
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
    ...disclosure,
    refusal:
      missingEnd ??
      refusal(
        'metadata_forbidden',
        `The picture has to be ${needs.join(' and ')}, which takes new pixels`,
      ),
  };
}

export function cleanAs(
  format: ImageFormat,
  strip: Strip,
  original: Uint8Array,
  options: CleanOptions & Rules,
): ImageResult {
  const removals = new Removals();
  const stripped = strip(original, removals.note, options);
  const { bytes: outline, parts, isAnimated, orientation, colour, missingEnd } = stripped;
  if (isAnimated) throwRefusal(missingEnd);

  const verdict = validateAs(format, outline, options);
  const fault = verdict.ok
    ? undefined
    : verdict.refusals.find(({ code }) => isAnimated || code !== 'too_many_pixels');
  throwRefusal(fault && asInOriginal(fault, original, options));

  const isOriginalSpent = options.takesInput && !removals.isEmpty && !colour;
  const bytes = parts ? (isOriginalSpent ? joinWithin(original, parts) : join(parts)) : outline;
  if (removals.isEmpty && !haveSameBytes(bytes, original)) removals.note('other');

  if (!verdict.ok)
    return needsCodec(
      { ...stripped, bytes },
      format.check(outline, () => {}, options),
      removals.disclosure(),
      options,
    );
  if (!isAnimated && (orientation !== 1 || colour || missingEnd))
    return needsCodec({ ...stripped, bytes }, verdict.file, removals.disclosure(), options);

  throwRefusal(refusalByType({ ...format.types[0], size: bytes.length }, options));
  if (colour) removals.note('unapplied_profile');
  if (orientation !== 1) removals.note('unapplied_orientation');
  const disclosure = removals.disclosure();
  const removed = disclosure.removed.filter((kind) => !colour || kind !== 'colour_profile');
  return { status: 'cleaned', content: bytes, file: verdict.file, ...disclosure, removed };
}
