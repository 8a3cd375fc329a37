import { policyOf, type Policy } from '@buzz/media-validation';
import { cleanImage } from '@buzz/media-validation/clean';
import {
  imageFormatOf,
  type ImageResult,
  type PictureOptions,
  type Pixels,
} from '@buzz/media-validation/codec';
import { crc32 } from 'node:zlib';
import pLimit from 'p-limit';
import { threadsOf } from '../threads.ts';
import { whenItsTurn, type TurnOptions } from '../turns.ts';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const inThread = threadsOf(new URL('../../dist/still/lossless-worker.js', import.meta.url));

/** Copying less than this takes about a millisecond. */
const MIN_THREADED_BYTES = 512 * 1024;
/** The file, its cleaned copy, and one without what it hides. */
const COPIES = 3;
/** All that WebAssembly can have. A header that claims more is refused. */
const MAX_SEARCH_BYTES = 2 ** 31;

/** Copying is quick, so it takes one thread, and never waits for a turn. */
const oneAtATime = pLimit(1);

export type LosslessTask =
  | { bmp: Uint8Array }
  | (Pick<PictureOptions, 'snapshotKeywords' | 'look'> & {
      original: Uint8Array;
      /** Formats hold functions, which cannot cross to a thread. */
      policy: Omit<Policy, 'formats'>;
    });

/** `cleanImage`, on another thread unless it is sure to be quick. */
export function cleanLosslessly(
  original: Uint8Array,
  options: PictureOptions & TurnOptions = {},
): Promise<ImageResult> {
  const { snapshotKeywords, look, takesInput = false } = options;
  const whole = policyOf(options);
  const searched = imageFormatOf(original, whole)?.searchedBytes?.(original) ?? 0;
  if (searched === 0 && original.length < MIN_THREADED_BYTES)
    return Promise.resolve(
      cleanImage(original, { policy: whole, snapshotKeywords, look, crc32, takesInput }),
    );

  const { formats: _, ...policy } = whole;
  // A small Buffer shares its memory with others, which must not lose it.
  const isMovable = takesInput && original.length >= MIN_THREADED_BYTES;
  const run = (): Promise<ImageResult> => {
    const own = isMovable ? original : new Uint8Array(original);
    const task: LosslessTask = { original: own, policy, snapshotKeywords, look };
    return inThread(task, { transfer: [own.buffer as ArrayBuffer] });
  };
  return searched > 0
    ? whenItsTurn(options, COPIES * original.length + Math.min(searched, MAX_SEARCH_BYTES), run)
    : oneAtATime(run);
}

export const unpackBmp = (bmp: Uint8Array): Promise<Pixels> =>
  inThread({ bmp } satisfies LosslessTask);
