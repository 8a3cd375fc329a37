import type { ByteSource } from '../byte-source.ts';
import type { Removals } from '../clean/removed.ts';
import type { CleanContext, CleanResult } from '../clean/result.ts';
import { planConversion } from '../formats/converted/job.ts';
import { validate } from '../validate.ts';

/** Puts a rewritten file through the validator. */
export async function finish(
  content: ByteSource,
  removals: Removals,
  { policy }: CleanContext,
): Promise<CleanResult> {
  const verdict = await validate(content, { policy });
  return verdict.ok
    ? { status: 'cleaned', content, file: verdict.file, ...removals.disclosure() }
    : { status: 'refused', refusal: verdict.refusals[0] };
}

/** For a file that is free of metadata now, but in a codec that we do not store. */
export async function finishByConversion(
  stripped: ByteSource,
  removals: Removals,
  context: CleanContext,
): Promise<CleanResult> {
  const plan = await planConversion(stripped, context);
  return plan.status === 'needs_codec' ? { ...plan, ...removals.disclosure(), stripped } : plan;
}
