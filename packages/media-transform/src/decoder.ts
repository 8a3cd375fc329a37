import { MAX_PIXELS } from '@buzz/media-validation';
import sharp, { type Sharp } from 'sharp';

const LOADERS = ['Jpeg', 'Png', 'Webp', 'Nsgif'].map((format) => `VipsForeignLoad${format}Buffer`);

/** libjpeg's complaints about pictures that it decodes in full, as some cameras write them. */
const HARMLESS_WARNING =
  /extraneous bytes before marker|Invalid SOS parameters|unknown JFIF revision/;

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

/** Runs a pipeline on the first frame. Damaged pixel data is an error, not a grey area. */
export async function decode<Result>(
  image: Uint8Array,
  run: (input: Sharp) => Promise<Result>,
): Promise<Result> {
  confineSharp();
  const attempt = (failOn: 'warning' | 'error'): Promise<Result> =>
    run(sharp(image, { failOn, limitInputPixels: MAX_PIXELS }));
  try {
    return await attempt('warning').catch((error: unknown) => {
      if (HARMLESS_WARNING.test(String(error))) return attempt('error');
      throw error;
    });
  } catch (cause) {
    throw new UndecodableImage('The image data does not decode.', { cause });
  }
}
