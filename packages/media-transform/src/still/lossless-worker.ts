import { standard } from '@buzz/media-validation';
import { cleanImage } from '@buzz/media-validation/clean';
import { decodeBmp } from '@buzz/media-validation/codec';
import { parentPort } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import type { LosslessTask } from './lossless.ts';

const answer = (value: unknown, made: ArrayBufferView | false): void =>
  parentPort?.postMessage(value, made ? [made.buffer as ArrayBuffer] : []);

parentPort?.on('message', (task: LosslessTask) => {
  if ('bmp' in task) {
    const pixels = decodeBmp(task.bmp);
    return answer(pixels, pixels.data);
  }
  const { original, policy, ...options } = task;
  const result = cleanImage(original, {
    ...options,
    policy: { ...standard, ...policy },
    crc32,
    takesInput: true,
  });
  answer(
    result,
    result.status === 'cleaned'
      ? result.content
      : result.status === 'needs_codec' && result.job.source,
  );
});
