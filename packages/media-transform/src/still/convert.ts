import type { Policy } from '@buzz/media-validation';
import { recolourPng, withColoursAsProfile, type ImageJob } from '@buzz/media-validation/codec';
import type { Change } from '../changes.ts';
import { memoryToDecode, pixelBytesOf } from '../memory.ts';
import { profileFor } from './cicp-profile.ts';
import { unpackBmp } from './lossless.ts';
import {
  decodeOriginal,
  isOpaque,
  isScaled,
  memoryToRedraw,
  redraw,
  type Drawing,
  type Drawn,
} from './redraw.ts';

const EOI_BYTES = 2;
/** The last byte of a scan may be only a stuffed zero. */
const NEEDED_BYTES = 2;

const decodes = (image: Uint8Array): Promise<boolean> =>
  decodeOriginal(image, (input) => input.stats()).then(
    () => true,
    () => false,
  );

/**
 * Whether a picture that had no end marker is whole, with nothing after it. A JPEG's scan does not
 * state its length, so one that decodes without its last bytes has some trailer in it.
 */
async function endsExactly({ source, coding }: ImageJob): Promise<boolean> {
  if (!(await decodes(source))) return false;
  if (coding.format !== 'jpeg') return true;
  const shortened = [source.subarray(0, -EOI_BYTES - NEEDED_BYTES), source.subarray(-EOI_BYTES)];
  return !(await decodes(Buffer.concat(shortened)));
}

function changesBy(job: ImageJob, policy: Policy): Change[] {
  const made: [Change, boolean][] = [
    ['converted', job.from !== undefined],
    ['turned', job.turns !== 1],
    ['recoloured', job.convertsColours],
    ['scaled', isScaled(job, policy)],
  ];
  return made.flatMap(([change, isMade]) => (isMade ? [change] : []));
}

const asRgba = (still: Uint8Array): Promise<Uint8Array> =>
  decodeOriginal(still, (input) =>
    input
      .withIccProfile('srgb', { attach: false })
      .ensureAlpha()
      .png({ adaptiveFiltering: true })
      .toBuffer(),
  );

async function drawingOf(job: ImageJob): Promise<Drawing> {
  if (job.from === 'BMP') return { ...job, source: await unpackBmp(job.source) };
  const source = job.convertsColours ? withColoursAsProfile(job.source, profileFor) : job.source;
  return { ...job, source };
}

/** The most that a decoder and an encoder hold together. */
export async function memoryFor(job: ImageJob, policy: Policy): Promise<number> {
  const { source, width, height, frames = 1 } = job;
  if (job.from === 'BMP')
    return 2 * source.length + 4 * width * height + memoryToRedraw(job, 4, policy);
  const header = await decodeOriginal(source, (input) => input.metadata());
  return (
    source.length +
    frames * memoryToDecode(header) +
    memoryToRedraw(job, pixelBytesOf(header), policy)
  );
}

export async function convertImage(job: ImageJob, policy: Policy): Promise<Drawn> {
  const { coding, keeps: look } = job;
  const changes = changesBy(job, policy);
  if (changes.length === 0) {
    if (await endsExactly(job)) return { image: job.source, look, changes };
    return { image: await redraw(job, policy), look, changes: ['converted'] };
  }

  const drawing = await drawingOf(job);
  const { source } = drawing;
  const isOnlyRecoloured =
    changes.length === 1 && job.convertsColours && source instanceof Uint8Array;
  if (
    isOnlyRecoloured &&
    coding.format === 'png' &&
    (coding.hasPalette || job.frames !== undefined)
  )
    return { image: await recolourPng(source, asRgba), look, changes };

  const image = await redraw(drawing, policy);
  if (!job.from || image.length <= policy.maxBytes.image || !(await isOpaque(source)))
    return { image, look, changes };
  // A large scan of a photo is too much for PNG.
  const asJpeg = { ...job, coding: { ...coding, format: 'jpeg', has16Bits: false } } as const;
  return {
    image: await redraw({ ...drawing, coding: asJpeg.coding }, policy),
    look,
    changes: changesBy(asJpeg, policy),
  };
}
