import { buzz, type AcceptedImage, type ValidationOptions } from '@buzz/media-validation';
import {
  type Cleaned,
  type NeedsCodec,
  type NotCleanable,
  type Removed,
} from '@buzz/media-validation/clean';
import { inTellingOrder, type HeifJob, type ImageJob } from '@buzz/media-validation/codec';
import type { Change } from '../changes.ts';
import { UndecodableImage, type Undecodable } from '../decoder.ts';
import { convertHeif } from '../heif/convert.ts';
import { cleanLosslessly } from './lossless.ts';
import { endsExactly } from './missing-end.ts';
import { redraw } from './redraw.ts';

function changesBy({ orientation, convertsColours, width, height }: ImageJob): Change[] {
  const made: [Change, boolean][] = [
    ['turned', orientation !== 1],
    ['recoloured', convertsColours],
    ['scaled', width * height > buzz.maxPixels],
  ];
  return made.flatMap(([change, isMade]) => (isMade ? [change] : []));
}

async function convertImage(
  job: ImageJob,
): Promise<{ image: Uint8Array; removed: Removed[]; changes: Change[] }> {
  const changes = changesBy(job);
  if (changes.length > 0) return { image: await redraw(job), removed: [], changes };
  return (await endsExactly(job))
    ? { image: job.source, removed: [], changes }
    : { image: await redraw(job), removed: [], changes: ['converted'] };
}

/** Makes new pixels, and cleans them like any other file. Rejects with `UndecodableImage`. */
async function redrawAndClean(
  { job, removed, found }: NeedsCodec<ImageJob | HeifJob>,
  options: ValidationOptions & { signal?: AbortSignal },
): Promise<(Cleaned<AcceptedImage, Uint8Array> & { changes: Change[] }) | NotCleanable> {
  const drawn =
    job.kind === 'heif' ? await convertHeif(job, options.signal) : await convertImage(job);
  if ('refusal' in drawn) return drawn;

  // sharp's buffers cannot move to another thread.
  const result = await cleanLosslessly(drawn.image, { ...options, takesInput: false });
  if (result.status !== 'cleaned') return { status: 'refused', refusal: result.refusal };
  return {
    ...result,
    removed: inTellingOrder([...removed, ...drawn.removed]),
    found,
    changes: drawn.changes,
  };
}

export async function cleanStill(
  needed: NeedsCodec<ImageJob | HeifJob>,
  options: ValidationOptions & { signal?: AbortSignal },
): Promise<Awaited<ReturnType<typeof redrawAndClean>> | Undecodable> {
  try {
    return await redrawAndClean(needed, options);
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    const { job, refusal } = needed;
    if (job.kind === 'image' && job.lackedEnd) return { status: 'refused', refusal };
    return { status: 'refused', refusal: { code: 'undecodable_image', message: error.message } };
  }
}
