import { MAX_PIXELS, type AcceptedImage, type ValidationOptions } from '@buzz/media-validation';
import {
  cleanImage,
  inTellingOrder,
  type Cleaned,
  type HeifJob,
  type ImageJob,
  type NeedsCodec,
  type NotCleanable,
} from '@buzz/media-validation/clean';
import type { Change } from '../changes.ts';
import { convertHeif } from '../heif/convert.ts';
import { redraw } from './redraw.ts';

function changesBy({ orientation, convertsColours, width, height }: ImageJob): Change[] {
  const made: [Change, boolean][] = [
    ['turned', orientation !== 1],
    ['recoloured', convertsColours],
    ['scaled', width * height > MAX_PIXELS],
  ];
  return made.flatMap(([change, isMade]) => (isMade ? [change] : []));
}

/** Makes new pixels, and cleans them like any other file. Rejects with `UndecodableImage`. */
export async function cleanStill(
  { job, removed }: NeedsCodec<ImageJob | HeifJob>,
  options: ValidationOptions & { signal?: AbortSignal },
): Promise<(Cleaned<AcceptedImage, Uint8Array> & { changes: Change[] }) | NotCleanable> {
  const drawn =
    job.kind === 'heif'
      ? await convertHeif(job, options.signal)
      : { image: await redraw(job), removed: [], changes: changesBy(job) };
  if ('refusal' in drawn) return drawn;

  const result = cleanImage(drawn.image, options);
  if (result.status !== 'cleaned') return { status: 'refused', refusal: result.refusal };
  return {
    ...result,
    removed: inTellingOrder([...removed, ...drawn.removed]),
    changes: drawn.changes,
  };
}
