import { standard } from '@buzz/media-validation';
import { cleanImage } from '@buzz/media-validation/clean';
import { parentPort } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import type { LosslessTask } from './lossless.ts';

parentPort?.on('message', ({ port, original, policy, snapshotKeywords }: LosslessTask) => {
  try {
    const result = cleanImage(original, {
      policy: { ...standard, ...policy },
      snapshotKeywords,
      crc32,
      takesInput: true,
    });
    const made =
      result.status === 'cleaned'
        ? result.content
        : result.status === 'needs_codec' && result.job.source;
    port.postMessage(result, made ? [made.buffer as ArrayBuffer] : []);
  } catch (error) {
    port.postMessage(error);
  }
});
