import type { ByteSource } from '../byte-source.ts';
import type { Removals } from '../clean/removed.ts';
import type { CleanContext, CleanResult } from '../clean/result.ts';
import { planConversion } from '../formats/converted/job.ts';
import { refusal } from '../refusal.ts';
import { validate } from '../validate.ts';

/** Puts a rewritten file through the validator. */
export async function finish(
  content: ByteSource,
  removals: Removals,
  { policy }: CleanContext,
): Promise<CleanResult> {
  const verdict = await validate(content, { policy });
  if (!verdict.ok) return { status: 'refused', refusal: verdict.refusals[0] };
  if (verdict.file.kind === 'attachment') {
    const problem = 'The file starts as a recording does, but holds too little sound to be one';
    return { status: 'refused', refusal: refusal('malformed_file', problem) };
  }
  return { status: 'cleaned', content, file: verdict.file, ...removals.disclosure() };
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
