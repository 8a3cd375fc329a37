import { buzz } from '@buzz/media-validation';
import type { NotCleanable, Removed } from '@buzz/media-validation/clean';
import type { HeifJob } from '@buzz/media-validation/codec';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Sharp } from 'sharp';
import type { Change } from '../changes.ts';
import { decode, ORIGINAL, UndecodableImage } from '../decoder.ts';
import { profileFor } from '../still/cicp-profile.ts';
import { withProfile } from '../still/png-chunks.ts';
import { fitted, redraw } from '../still/redraw.ts';
import type { HeifAnswer, HeifPicture } from './picture.ts';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const WORKER = new URL('../../dist/heif/worker.js', import.meta.url);

/** A 48-megapixel photo takes most of a gigabyte. */
const inTurn = pLimit(2);

/** A thread for each file keeps the event loop free, and returns the decoder's memory at once. */
async function readInThread(
  workerData: HeifJob,
  signal: AbortSignal | undefined,
): Promise<HeifAnswer> {
  signal?.throwIfAborted();
  const worker = new Worker(WORKER, {
    workerData,
    stdout: true,
    stderr: true,
    env: {},
    execArgv: [],
  });
  const deadline = AbortSignal.timeout(1000 * ORIGINAL.timeoutSecs);
  try {
    const [answer] = (await once(worker, 'message', {
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
    })) as [HeifAnswer];
    return answer;
  } catch (cause) {
    signal?.throwIfAborted();
    throw new UndecodableImage(undefined, { cause });
  } finally {
    await worker.terminate();
  }
}

/** Without compression and within the pixel limit, with the colours still as they were stored. */
function asPng(file: Uint8Array, picture: HeifPicture): Promise<Uint8Array> {
  const run = (input: Sharp): Promise<Uint8Array> =>
    fitted(input, picture)
      .toColourspace(picture.isDeep ? 'rgb16' : 'srgb')
      .png({ compressionLevel: 0 })
      .toBuffer();
  if (!picture.pixels) return decode(file, run, { ...ORIGINAL, input: { ignoreIcc: true } });
  const { data, ...raw } = picture.pixels;
  return decode(data, run, { ...ORIGINAL, input: { raw } });
}

/** Many encoders add an alpha plane that hides nothing. */
async function isOpaque(png: Uint8Array): Promise<boolean> {
  const alpha = await decode(
    png,
    (input) => input.extractChannel('alpha').raw().toBuffer(),
    ORIGINAL,
  );
  return alpha.equals(Buffer.alloc(alpha.length, 0xff));
}

/** Gives the primary image as JPEG, or as PNG if it is transparent. */
export function convertHeif(
  request: HeifJob,
  signal?: AbortSignal,
): Promise<{ image: Uint8Array; removed: Removed[]; changes: Change[] } | NotCleanable> {
  return inTurn(async () => {
    const picture = await readInThread(request, signal);
    if ('refusal' in picture) return { status: 'refused', refusal: picture.refusal };

    const png = await asPng(request.file, picture);
    const isTransparent = picture.hasAlpha && !(await isOpaque(png));
    const profile = picture.profile ?? (picture.cicp && profileFor(picture.cicp));
    const image = await redraw({
      source: profile ? withProfile(png, profile) : png,
      coding: { format: isTransparent ? 'png' : 'jpeg' },
      orientation: 1,
      convertsColours: profile !== undefined,
    });
    const isScaled = picture.width * picture.height > buzz.maxPixels;
    return {
      image,
      removed: picture.removed,
      changes: isScaled ? ['converted', 'scaled'] : ['converted'],
    };
  });
}
