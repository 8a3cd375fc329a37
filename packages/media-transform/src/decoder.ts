import { MAX_ORIGINAL_PIXELS } from '@buzz/media-validation/codec';
import type { Sharp, SharpOptions } from 'sharp';

const LOADERS = ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Heif', 'Tiff'].map(
  (format) => `VipsForeignLoad${format}Buffer`,
);

interface Allowance {
  timeoutSecs: number;
  input?: SharpOptions;
}

/** The policy has limited a validated picture's pixels. */
export const VALIDATED: Allowance = { timeoutSecs: 30 };
export const ORIGINAL: Allowance = { timeoutSecs: 120 };

/** A picture whose pixels cannot be read, whatever its structure says. */
export class UndecodableImage extends Error {
  override readonly name = 'UndecodableImage';

  constructor(message = 'The image data does not decode.', options?: ErrorOptions) {
    super(message, options);
  }
}

export interface Undecodable {
  status: 'refused';
  refusal: { code: 'undecodable_image'; message: string };
}

type SharpFactory = (typeof import('sharp'))['default'];

let loaded: Promise<SharpFactory> | undefined;

/** Loading takes a tenth of a second, and most photos never need it. The settings hold for the whole process. */
export function loadSharp(): Promise<SharpFactory> {
  return (loaded ??= import('sharp').then(({ default: sharp }) => {
    sharp.block({ operation: ['VipsForeignLoad'] });
    sharp.unblock({ operation: LOADERS });
    // Each image is read once, so a cache would only keep users' pixels in memory.
    sharp.cache(false);
    return sharp;
  }));
}

type Image = Uint8Array | Uint16Array;

/** Some phones leave zeros in the last three bytes of the scan header, which baseline JPEG fixes. */
function withBaselineScanHeader(jpeg: Image): Uint8Array {
  const copy = Buffer.from(jpeg);
  const lengthAt = copy.lastIndexOf(Uint8Array.of(0xff, 0xda)) + 2;
  copy.set([0, 63, 0], lengthAt + copy.readUInt16BE(lengthAt) - 3);
  return copy;
}

type Pipeline<Result> = (input: Sharp) => Promise<Result>;

/** libjpeg names only its first complaint, so a harmless one is excused only where it hides no other. */
async function strictly<Result>(
  image: Image,
  run: Pipeline<Result>,
  allowance: Allowance,
): Promise<Result> {
  const { timeoutSecs, input } = allowance;
  const sharp = await loadSharp();
  const attempt = (bytes: Image, failOn: 'warning' | 'error'): Promise<Result> =>
    run(
      sharp(bytes, { ...input, failOn, limitInputPixels: MAX_ORIGINAL_PIXELS.sequential }).timeout({
        seconds: timeoutSecs,
      }),
    );
  let bytes = image;
  return attempt(bytes, 'warning')
    .catch((error: unknown) => {
      if (!String(error).includes('Invalid SOS parameters')) throw error;
      bytes = withBaselineScanHeader(image);
      return attempt(bytes, 'warning');
    })
    .catch((error: unknown) => {
      if (!String(error).includes('extraneous bytes before marker 0xd9')) throw error;
      return attempt(bytes, 'error');
    });
}

/** Runs a pipeline on the first frame. Damaged pixel data is an error, not a grey area. */
export async function decode<Result>(
  image: Image,
  run: Pipeline<Result>,
  allowance: Allowance,
): Promise<Result> {
  // A library that fails to load is not the picture's fault.
  await loadSharp();
  try {
    return await strictly(image, run, allowance);
  } catch (cause) {
    throw new UndecodableImage(undefined, { cause });
  }
}
