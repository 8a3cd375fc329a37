import { buzz } from '@buzz/media-validation';
import { MAX_ORIGINAL_PIXELS } from '@buzz/media-validation/codec';
import pLimit from 'p-limit';
import sharp, { type Sharp, type SharpOptions } from 'sharp';

const LOADERS = ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Heif'].map(
  (format) => `VipsForeignLoad${format}Buffer`,
);

interface Allowance {
  maxPixels: number;
  timeoutSecs: number;
  input?: SharpOptions;
}

const VALIDATED: Allowance = { maxPixels: buzz.maxPixels, timeoutSecs: 30 };
export const ORIGINAL: Allowance = { maxPixels: MAX_ORIGINAL_PIXELS.sequential, timeoutSecs: 120 };

/** sharp runs on the threads that also read files, so it may take only half of them. */
const inTurn = pLimit(Math.ceil((Number(process.env['UV_THREADPOOL_SIZE']) || 4) / 2));

export class UndecodableImage extends Error {
  override readonly name = 'UndecodableImage';

  constructor(
    message = 'The image data does not decode. The file is damaged: copy or export it again.',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface Undecodable {
  status: 'refused';
  refusal: { code: 'undecodable_image'; message: string };
}

let isConfined = false;

/** These settings hold for every use of sharp in the process. */
function confineSharp(): void {
  if (isConfined) return;
  sharp.block({ operation: ['VipsForeignLoad'] });
  sharp.unblock({ operation: LOADERS });
  // Each image is read once, so a cache would only keep users' pixels in memory.
  sharp.cache(false);
  isConfined = true;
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
  const { maxPixels, timeoutSecs, input } = allowance;
  const attempt = (bytes: Image, failOn: 'warning' | 'error'): Promise<Result> =>
    run(
      sharp(bytes, { ...input, failOn, limitInputPixels: maxPixels }).timeout({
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
  allowance = VALIDATED,
): Promise<Result> {
  confineSharp();
  try {
    return await inTurn(() => strictly(image, run, allowance));
  } catch (cause) {
    throw new UndecodableImage(undefined, { cause });
  }
}
