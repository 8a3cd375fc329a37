import { MAX_PIXELS } from '@buzz/media-validation';
import pLimit from 'p-limit';
import sharp, { type Sharp } from 'sharp';

const LOADERS = ['Jpeg', 'Png', 'Webp', 'Nsgif'].map((format) => `VipsForeignLoad${format}Buffer`);
const TIMEOUT_SECS = 30;

/** sharp runs on the threads that also read files, so it may take only half of them. */
const inTurn = pLimit(Math.ceil((Number(process.env['UV_THREADPOOL_SIZE']) || 4) / 2));

export class UndecodableImage extends Error {
  override readonly name = 'UndecodableImage';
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

/** Some phones leave zeros in the last three bytes of the scan header, which baseline JPEG fixes. */
function withBaselineScanHeader(jpeg: Uint8Array): Uint8Array {
  const copy = Buffer.from(jpeg);
  const lengthAt = copy.lastIndexOf(Uint8Array.of(0xff, 0xda)) + 2;
  copy.set([0, 63, 0], lengthAt + copy.readUInt16BE(lengthAt) - 3);
  return copy;
}

type Pipeline<Result> = (input: Sharp) => Promise<Result>;

/** libjpeg names only its first complaint, so a harmless one is excused only where it hides no other. */
async function strictly<Result>(image: Uint8Array, run: Pipeline<Result>): Promise<Result> {
  const attempt = (bytes: Uint8Array, failOn: 'warning' | 'error'): Promise<Result> =>
    run(sharp(bytes, { failOn, limitInputPixels: MAX_PIXELS }).timeout({ seconds: TIMEOUT_SECS }));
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
export async function decode<Result>(image: Uint8Array, run: Pipeline<Result>): Promise<Result> {
  confineSharp();
  try {
    return await inTurn(() => strictly(image, run));
  } catch (cause) {
    throw new UndecodableImage('The image data does not decode.', { cause });
  }
}
