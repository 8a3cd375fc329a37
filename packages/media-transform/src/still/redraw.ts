import type { Policy } from '@buzz/media-validation';
import {
  withProfile,
  type Coding,
  type Dimensions,
  type LookPlan,
  type Pixels,
} from '@buzz/media-validation/codec';
import type { Sharp, SharpOptions } from 'sharp';
import type { Change } from '../changes.ts';
import { decode, ORIGINAL } from '../decoder.ts';

const QUALITY = 90;
/** The limit for JPEG has a little room for sensors that are sold as 64 MP. New pixels need none. */
const MAX_NEW_PIXELS = 64_000_000;

/** To fit its tables to a JPEG, the encoder holds all of it, to save less than a tenth of the size. */
const MAX_FITTED_PIXELS = 25_000_000;

/** By EXIF orientation. sharp mirrors before it turns. */
const UPRIGHT: Record<LookPlan['turns'], { mirror: boolean; degrees: number }> = {
  1: { mirror: false, degrees: 0 },
  2: { mirror: true, degrees: 0 },
  3: { mirror: false, degrees: 180 },
  4: { mirror: true, degrees: 180 },
  5: { mirror: true, degrees: 270 },
  6: { mirror: false, degrees: 90 },
  7: { mirror: true, degrees: 90 },
  8: { mirror: false, degrees: 270 },
};

export interface Drawing extends Dimensions, Omit<LookPlan, 'keeps'> {
  source: Uint8Array | Pixels;
  /** For a source that lacks it, or holds one that sharp must not go by. */
  profile?: Uint8Array;
  /** What the colours are converted to. Default: sRGB. */
  target?: 'p3';
  /** Of the result. */
  coding: Coding;
  /** The source has 16 bits, which its colours need until they are converted. */
  isDeep?: boolean;
  frames?: number;
}

const pixelLimitOf = ({ format }: Coding, policy: Policy): number =>
  Math.min(MAX_NEW_PIXELS, format === 'jpeg' ? policy.maxJpegPixels : policy.maxPixels);

export const isScaled = ({ width, height, coding }: Drawing, policy: Policy): boolean =>
  width * height > (coding.format === 'jpeg' ? policy.maxJpegPixels : policy.maxPixels);

/** Scales a picture that is over the pixel limit to just fit. */
function fitted(image: Sharp, drawing: Drawing, policy: Policy): Sharp {
  if (!isScaled(drawing, policy)) return image;
  const { width, height, coding } = drawing;
  const limit = pixelLimitOf(coding, policy);
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  let edge = Math.floor(long * Math.sqrt(limit / (long * short)));
  while (edge * Math.ceil((short * edge) / long) > limit) edge -= 1;
  return image.resize(edge, edge, { fit: 'inside', fastShrinkOnLoad: false });
}

export function inColours(image: Sharp, { coding, convertsColours, target }: Drawing): Sharp {
  if (coding.isGrey) {
    // sharp ignores the profile of a 16-bit grey picture.
    if (convertsColours) return image.pipelineColourspace('b-w').toColourspace('b-w');
    return image.toColourspace(coding.has16Bits ? 'grey16' : 'b-w');
  }
  // At 16 bits sharp converts to Display P3 unless it is given another target.
  const space = convertsColours && (target ?? (coding.has16Bits && 'srgb'));
  const converted = space ? image.withIccProfile(space, { attach: false }) : image;
  return coding.has16Bits ? converted.toColourspace('rgb16') : converted;
}

function encoded(image: Sharp, { coding, width, height }: Drawing): Sharp {
  const { format, hasFullChroma } = coding;
  switch (format) {
    case 'jpeg':
      return image.jpeg({
        quality: QUALITY,
        chromaSubsampling: hasFullChroma ? '4:4:4' : '4:2:0',
        optimiseCoding: width * height <= MAX_FITTED_PIXELS,
      });
    case 'png':
      return image.png({ adaptiveFiltering: true });
    case 'webp':
      return image.webp({ quality: QUALITY, smartSubsample: true });
    case 'lossless-webp':
      return image.webp({ lossless: true });
  }
}

/** What `redraw` holds besides its decoder, where a pixel has `pixelBytes`. */
export function memoryToRedraw(
  drawing: Omit<Drawing, 'source'>,
  pixelBytes: number,
  policy: Policy,
): number {
  const { width, height, coding, turns, convertsColours, profile, frames = 1 } = drawing;
  const tables = width * height <= MAX_FITTED_PIXELS ? 6 : 0;
  const encoder = { jpeg: 1 + tables, png: pixelBytes, webp: 8, 'lossless-webp': 18 }[
    coding.format
  ];
  const copies = (turns === 1 ? 0 : 1) + (convertsColours && profile ? 2 : 0);
  const pixels = Math.min(width * height, pixelLimitOf(coding, policy));
  return pixels * frames * (encoder + copies * pixelBytes);
}

/** Runs a pipeline on a file or on bare pixels. */
export function decodeOriginal<Result>(
  source: Uint8Array | Pixels,
  run: (input: Sharp) => Promise<Result>,
  input: SharpOptions = {},
): Promise<Result> {
  if (source instanceof Uint8Array) return decode(source, run, { ...ORIGINAL, input });
  const { data, ...raw } = source;
  return decode(data, run, { ...ORIGINAL, input: { raw } });
}

/** Gives new pixels within the policy's limit. The encoder's own metadata is still in them. */
export async function redraw(drawing: Drawing, policy: Policy): Promise<Uint8Array> {
  const { source, profile, convertsColours, frames } = drawing;
  const { mirror, degrees } = UPRIGHT[drawing.turns];
  const finish = (image: Sharp): Promise<Uint8Array> =>
    encoded(inColours(image.flop(mirror).rotate(degrees), drawing), drawing).toBuffer();
  if (!convertsColours || !profile) {
    const input = { ignoreIcc: !convertsColours, animated: frames !== undefined };
    return decodeOriginal(source, (image) => finish(fitted(image, drawing, policy)), input);
  }

  // sharp applies only a profile that is inside its input.
  const uncompressed = await decodeOriginal(
    source,
    (image) =>
      fitted(image, drawing, policy)
        .toColourspace(drawing.isDeep ? 'rgb16' : 'srgb')
        .png({ compressionLevel: 0 })
        .toBuffer(),
    { ignoreIcc: true },
  );
  return decodeOriginal(withProfile(uncompressed, profile), finish);
}

/** Many encoders add an alpha plane that hides nothing. */
export async function isOpaque(source: Uint8Array | Pixels): Promise<boolean> {
  const alpha = await decodeOriginal(
    source,
    (input) => input.ensureAlpha().extractChannel('alpha').raw().toBuffer(),
    { ignoreIcc: true },
  );
  return alpha.equals(Buffer.alloc(alpha.length, 0xff));
}

/** New pixels, the look that they are to have, and how they differ from the original's. */
export interface Drawn {
  image: Uint8Array;
  look: LookPlan['keeps'];
  changes: Change[];
}
