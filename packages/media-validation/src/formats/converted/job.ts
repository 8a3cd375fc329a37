import { Removals } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { formatOf } from '../../policy.ts';
import { refusal, type Refusal } from '../../refusal.ts';
import type { AcceptedFile, FileType } from '../../verdict.ts';
import type { MovieJob, Obstacle } from '../mp4/job.ts';

/** Work for ffmpeg, on a video or on sound. */
export interface ConversionJob {
  kind: 'video';
  container: FileType;
  /** What each track of the stripped file needs. Absent for containers that only ffmpeg reads. */
  movie?: MovieJob;
  /** Present if the stripped file passes the policy, so that converting only lets more devices play it. */
  storableAs?: AcceptedFile | undefined;
}

export function needsFfmpeg({ code, problem }: Obstacle): Refusal {
  return { ...refusal(code, `${problem}, and converting it takes ffmpeg`), needs: 'ffmpeg' };
}

export const planConversion: Cleaner = (_source, { type, policy }) => {
  const { name = type.ext, kind = 'video' } = formatOf(policy, type.mimeType) ?? {};
  return Promise.resolve({
    status: 'needs_codec',
    job: { kind: 'video', container: type },
    ...new Removals().disclosure(),
    refusal: needsFfmpeg({
      code: 'unsupported_container',
      problem: `The file is ${name} ${kind} (${type.mimeType})`,
    }),
  });
};
