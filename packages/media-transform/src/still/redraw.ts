import { buzz } from '@buzz/media-validation';
import type { ImageJob } from '@buzz/media-validation/codec';
import type { Sharp } from 'sharp';
import { decode, ORIGINAL } from '../decoder.ts';
import { profileFor } from './cicp-profile.ts';
import { withChunks, withProfile } from './png-chunks.ts';

const QUALITY = 90;

/** By EXIF orientation. sharp mirrors before it turns. */
const UPRIGHT: Record<ImageJob['orientation'], { mirror: boolean; degrees: number }> = {
  1: { mirror: false, degrees: 0 },
  2: { mirror: true, degrees: 0 },
  3: { mirror: false, degrees: 180 },
  4: { mirror: true, degrees: 180 },
  5: { mirror: true, degrees: 270 },
  6: { mirror: false, degrees: 90 },
  7: { mirror: true, degrees: 90 },
  8: { mirror: false, degrees: 270 },
};

type Drawing = Pick<ImageJob, 'source' | 'coding' | 'orientation' | 'convertsColours'> &
  Partial<ImageJob>;

/** Scales a picture that is over the pixel limit to just fit. */
export function fitted(
  image: Sharp,
  { width = 0, height = 0 }: { width?: number; height?: number },
): Sharp {
  if (width * height <= buzz.maxPixels) return image;
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  let edge = Math.floor(long * Math.sqrt(buzz.maxPixels / (long * short)));
  while (edge * Math.ceil((short * edge) / long) > buzz.maxPixels) edge -= 1;
  return image.resize(edge, edge, { fit: 'inside', fastShrinkOnLoad: false });
}

function inSrgb(image: Sharp, { coding, convertsColours }: Drawing): Sharp {
  if (coding.isGrey) {
    // sharp ignores the profile of a 16-bit grey picture.
    if (convertsColours) return image.pipelineColourspace('b-w').toColourspace('b-w');
    return image.toColourspace(coding.has16Bits ? 'grey16' : 'b-w');
  }
  if (!coding.has16Bits) return image;
  // At 16 bits sharp converts to Display P3 unless it is given another target.
  return (convertsColours ? image.withIccProfile('srgb', { attach: false }) : image).toColourspace(
    'rgb16',
  );
}

function encoded(image: Sharp, { format, hasFullChroma }: ImageJob['coding']): Sharp {
  switch (format) {
    case 'jpeg':
      return image.jpeg({ quality: QUALITY, chromaSubsampling: hasFullChroma ? '4:4:4' : '4:2:0' });
    case 'png':
      return image.png({ adaptiveFiltering: true });
    case 'webp':
      return image.webp({ quality: QUALITY, smartSubsample: true });
    case 'lossless-webp':
      return image.webp({ lossless: true });
  }
}

/** Gives an upright sRGB picture within the pixel limit. The encoder's own metadata is still in it. */
export async function redraw(job: Drawing): Promise<Uint8Array> {
  const { mirror, degrees } = UPRIGHT[job.orientation];
  const source = job.cicp
    ? withProfile(job.source, profileFor(job.cicp, job.coding.isGrey))
    : job.source;
  const result = await decode(
    source,
    (input) =>
      encoded(inSrgb(fitted(input, job).flop(mirror).rotate(degrees), job), job.coding).toBuffer(),
    ORIGINAL,
  );
  return withChunks(result, job.pngChunks ?? []);
}
