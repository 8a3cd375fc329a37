import { prepare, type PrepareJob } from '@buzz/blossom-client/prepare';
import { answerCalls } from '../workers/answer.ts';

answerCalls(({ file, job }: { file: Blob; job: PrepareJob }, onProgress) =>
  prepare(file, job, { onProgress }).catch((error: unknown) => {
    const isUnreadable = error instanceof DOMException && /^Not(?:Readable|Found)/.test(error.name);
    throw isUnreadable
      ? new Error('The file could not be read. It may have been moved or changed.')
      : error;
  }),
);
