import type { Policy } from '@buzz/media-validation';
import type { NotCleanable } from '@buzz/media-validation/clean';
import {
  fixedProfile,
  originalPixelsRefusal,
  planLook,
  profileOfLook,
  type HeifJob,
  type NoteRemoval,
  type Pixels,
} from '@buzz/media-validation/codec';
import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import pLimit from 'p-limit';
import { ORIGINAL, UndecodableImage } from '../decoder.ts';
import { memoryToDecodeAv1 } from '../memory.ts';
import { profileFor } from '../still/cicp-profile.ts';
import { memoryToRecolour, recolourInPlace } from '../still/recolour.ts';
import {
  decodeOriginal,
  isOpaque,
  isScaled,
  memoryToRedraw,
  redraw,
  type Drawing,
  type Drawn,
} from '../still/redraw.ts';
import { threadsOf } from '../threads.ts';
import { whenItsTurn, type TurnOptions } from '../turns.ts';
import type { Band, HeifPicture, HeifTask } from './worker.ts';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const inThread = threadsOf(new URL('../../dist/heif/worker.js', import.meta.url));

/** Each thread has its own copy of the decoder and of the file. */
const THREADS = Math.min(8, availableParallelism());
/** A decoder with a row of tiles. */
const THREAD_BYTES = 40 * 1024 * 1024;
const onAnyCore = pLimit(Math.max(2, THREADS));

/** The decoder's memory stays at its peak, which for more than this is worth a new thread. */
const MAX_PIXELS_OF_A_KEPT_THREAD = 4_000_000;
/** By the code points of ITU-T H.273. */
const WIDE_PRIMARIES = [9, 11, 12];

async function ask<Answer>(
  task: HeifTask,
  signal: AbortSignal | undefined,
  isLast = false,
): Promise<Answer> {
  try {
    return await onAnyCore(() => {
      const deadline = AbortSignal.timeout(1000 * ORIGINAL.timeoutSecs);
      return inThread<Answer>(task, {
        signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
        isLast,
      });
    });
  } catch (cause) {
    signal?.throwIfAborted();
    throw new UndecodableImage(undefined, { cause });
  }
}

/** Left to V8, the bands would pile up to a second picture. What is sent to a closed port is freed. */
function freeAtOnce({ data }: Band): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(undefined, [data.buffer as ArrayBuffer]);
}

/** Rows of tiles go to several cores. Each file has only so many in the queue, so files take turns. */
async function decodeHevc(
  file: Uint8Array,
  picture: HeifPicture,
  threads: number,
  signal: AbortSignal | undefined,
): Promise<Pixels> {
  const { width, height, channels, premultiplied, isDeep, tiling } = picture;
  const layout = { width, height, channels, premultiplied };
  if (!tiling) {
    const { data } = await ask<Band>(
      { file, picture },
      signal,
      width * height > MAX_PIXELS_OF_A_KEPT_THREAD,
    );
    return { data, ...layout };
  }
  const data = new (isDeep ? Uint16Array : Uint8Array)(width * height * channels);
  let next = 0;
  async function decodeRows(rows: number): Promise<void> {
    try {
      while (next < rows) {
        const band = await ask<Band>({ file, picture, row: next++ }, signal);
        if (band.data.length > 0) data.set(band.data, band.top * width * channels);
        freeAtOnce(band);
      }
    } finally {
      next = rows;
    }
  }
  await Promise.all(Array.from({ length: threads }, () => decodeRows(tiling.rows)));
  return { data, ...layout };
}

/** The pixels, and the planes of a decoder that does not go by tiles. */
const memoryForHevc = ({ width, height, tiling }: HeifPicture, pixelBytes: number): number =>
  width * height * pixelBytes * (tiling ? 1 : 3);

/** One at least, so that the number of cores never decides whether a picture is refused. */
function threadsFor({ tiling }: HeifPicture, spareBytes: number): number {
  if (!tiling) return 0;
  return Math.max(1, Math.min(THREADS, tiling.rows, Math.floor(spareBytes / THREAD_BYTES)));
}

/** Gives the primary image as JPEG, or as PNG if it is transparent. */
export async function convertHeif(
  { file, isAv1, gridOrientation }: HeifJob,
  policy: Policy,
  options: TurnOptions,
  note: NoteRemoval,
): Promise<Drawn | NotCleanable> {
  const isGrid = !isAv1 && gridOrientation !== undefined;
  const picture = await ask<HeifPicture>({ file, isGrid }, options.signal);
  const refusal = originalPixelsRefusal(picture);
  if (refusal) return { status: 'refused', refusal };

  const { width, height, isDeep, cicp } = picture;
  const profile = profileOfLook(picture.profile ?? (cicp && profileFor(cicp)), 'rgb', () => {});
  const orientation = picture.tiling && gridOrientation;
  const { keeps, turns, convertsColours } = planLook({ orientation, profile }, policy);
  if (picture.profile && !keeps.profile) note('colour_profile');
  // No fixed profile has HDR's curves, but one has room for most of its colours.
  const isToP3 =
    convertsColours &&
    policy.allows.includes('colour_space') &&
    WIDE_PRIMARIES.includes(cicp?.primaries ?? 0);

  const target = isToP3 ? ('p3' as const) : undefined;
  const plan = { width, height, isDeep, profile, target, convertsColours, turns };
  const pixelBytes = picture.channels * (isDeep ? 2 : 1);
  const asJpeg = { ...plan, coding: { format: 'jpeg' as const } };
  const drawingBytes =
    convertsColours && !isAv1
      ? memoryToRecolour(picture) +
        memoryToRedraw({ ...asJpeg, convertsColours: false }, picture.channels, policy)
      : memoryToRedraw(asJpeg, pixelBytes, policy);
  const pictureBytes =
    drawingBytes +
    (isAv1
      ? memoryToDecodeAv1(
          await decodeOriginal(file, (input) => input.metadata()),
          picture.hasFullChroma,
        )
      : memoryForHevc(picture, pixelBytes));
  const threads = threadsFor(picture, (options.maxMemoryBytes ?? Infinity) - pictureBytes);

  return whenItsTurn(options, pictureBytes + threads * THREAD_BYTES, async () => {
    const source = isAv1 ? file : await decodeHevc(file, picture, threads, options.signal);
    const isTransparent = picture.channels === 4 && !(await isOpaque(source));
    const drawing: Drawing = {
      ...plan,
      source,
      coding: { format: isTransparent ? 'png' : 'jpeg' },
    };
    return {
      image: await redraw(await recolourInPlace(drawing), policy),
      look: isToP3 ? { ...keeps, profile: fixedProfile('Display P3') } : keeps,
      changes: isScaled(drawing, policy) ? ['converted', 'scaled'] : ['converted'],
    };
  });
}
