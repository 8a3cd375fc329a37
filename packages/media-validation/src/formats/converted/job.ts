import { Removals } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import type { FileType } from '../../verdict.ts';
import { needsFfmpeg, type VideoJob } from '../mp4/clean/job.ts';

export interface ConversionJob {
  kind: 'video';
  container: FileType;
  /** What each track needs. Absent for containers that only ffmpeg reads. */
  job?: VideoJob;
}

export const planConversion: Cleaner = (_source, { type }) => {
  const problem = `The file is ${type.ext.toUpperCase()} video (${type.mimeType})`;
  return Promise.resolve({
    status: 'needs_codec',
    job: { kind: 'video', container: type },
    ...new Removals().disclosure(),
    refusal: needsFfmpeg({ code: 'unsupported_container', problem }),
  });
};
