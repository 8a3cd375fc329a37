import { policyOf, type AcceptedImage } from '@buzz/media-validation';
import type { Cleaned, CleanOptions, NeedsCodec, NotCleanable } from '@buzz/media-validation/clean';
import { Removals, type HeifJob, type ImageJob } from '@buzz/media-validation/codec';
import type { Change } from '../changes.ts';
import { UndecodableImage, type Undecodable } from '../decoder.ts';
import { convertHeif } from '../heif/convert.ts';
import { whenItsTurn, type TurnOptions } from '../turns.ts';
import { convertImage, memoryFor } from './convert.ts';
import { cleanLosslessly } from './lossless.ts';
import type { Drawn } from './redraw.ts';

type Options = CleanOptions & TurnOptions;

async function draw(
  job: ImageJob | HeifJob,
  options: Options,
  removals: Removals,
): Promise<Drawn | NotCleanable> {
  const policy = policyOf(options);
  if (job.kind === 'heif') return convertHeif(job, policy, options, removals.note);
  if (job.obstacle) return { status: 'refused', refusal: job.obstacle };
  return whenItsTurn(options, await memoryFor(job, policy), () => convertImage(job, policy));
}

/** Makes new pixels, and cleans them like any other file. */
export async function cleanStill(
  needed: NeedsCodec<ImageJob | HeifJob>,
  options: Options,
): Promise<
  (Cleaned<AcceptedImage, Uint8Array> & { changes: Change[] }) | NotCleanable | Undecodable
> {
  const { job, refusal } = needed;
  const removals = new Removals();
  removals.include(needed);
  try {
    const drawn = await draw(job, options, removals);
    if ('refusal' in drawn) return drawn;
    // sharp's buffers cannot move to another thread.
    const result = await cleanLosslessly(drawn.image, {
      ...options,
      look: drawn.look,
      takesInput: false,
    });
    if (result.status !== 'cleaned') return { status: 'refused', refusal: result.refusal };
    if (result.removed.includes('hidden_content')) removals.note('hidden_content');
    return { ...result, ...removals.disclosure(), changes: drawn.changes };
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    if (job.kind === 'image' && job.lackedEnd) return { status: 'refused', refusal };
    return { status: 'refused', refusal: { code: 'undecodable_image', message: error.message } };
  }
}
