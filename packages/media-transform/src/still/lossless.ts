import { policyOf, type Policy } from '@buzz/media-validation';
import { cleanImage, type CleanOptions } from '@buzz/media-validation/clean';
import { type ImageResult } from '@buzz/media-validation/codec';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { crc32 } from 'node:zlib';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const WORKER = new URL('../../dist/still/lossless-worker.js', import.meta.url);

/** Less than this takes about a millisecond. */
const MIN_THREADED_BYTES = 512 * 1024;

export interface LosslessTask {
  port: MessagePort;
  original: Uint8Array;
  /** Formats hold functions, which cannot cross to a thread. */
  policy: Omit<Policy, 'formats'>;
  snapshotKeywords: readonly string[] | undefined;
}

let worker: Worker | undefined;

function startWorker(): Worker {
  const started = new Worker(WORKER, { env: {}, execArgv: [] });
  // Its tasks' ports close with it, which is how their callers hear.
  started.on('error', () => {}).on('exit', () => (worker = undefined));
  started.unref();
  return started;
}

/** `cleanImage`, on another thread if the image is large. */
export function cleanLosslessly(
  original: Uint8Array,
  given: CleanOptions = {},
): Promise<ImageResult> {
  const { snapshotKeywords, takesInput = false } = given;
  const options = { policy: policyOf(given), snapshotKeywords };
  if (original.length < MIN_THREADED_BYTES)
    return Promise.resolve(cleanImage(original, { ...options, crc32, takesInput }));

  const { port1: answers, port2: port } = new MessageChannel();
  const { formats: _, ...policy } = options.policy;
  const task: LosslessTask = {
    port,
    original: takesInput ? original : new Uint8Array(original),
    policy,
    snapshotKeywords,
  };
  (worker ??= startWorker()).postMessage(task, [port, task.original.buffer as ArrayBuffer]);
  return new Promise<ImageResult>((resolve, reject) => {
    answers.once('message', (answer: ImageResult | Error) =>
      answer instanceof Error ? reject(answer) : resolve(answer),
    );
    answers.once('close', () => reject(new Error('The thread that cleans images has ended.')));
  }).finally(() => answers.close());
}
