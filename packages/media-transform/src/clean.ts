import type { ByteSource } from '@buzz/media-validation';
import { toByteSource } from '@buzz/media-validation';
import {
  clean,
  type Cleaned,
  type CleanResult,
  type CleanOptions,
  type NotCleanable,
} from '@buzz/media-validation/clean';
import type { Change } from './changes.ts';
import type { Undecodable } from './decoder.ts';
import { cleanLosslessly } from './still/lossless.ts';
import type { TurnOptions } from './turns.ts';

export interface MediaOptions extends CleanOptions, TurnOptions {
  /** Where a video is converted, in files without names. */
  tempFolder: string;
  /** The program to run, or false to convert no video. Default: `ffmpeg` from PATH. */
  ffmpeg?: string | false;
  /** Spares copies of an image. It overwrites the input, or leaves its `ArrayBuffer` empty. */
  takesInput?: boolean;
  /** Called before a video waits for ffmpeg. It throws to turn the video away. */
  beforeConversion?: () => void;
  /** From 0 to 1, while a video is converted. */
  onProgress?: (fraction: number) => void;
}

export interface ReadyMedia extends Cleaned {
  /** Empty when the compressed data was only copied. */
  changes: Change[];
  /** Frees the temporary file behind `content`, if there is one. */
  close: () => Promise<void>;
}

export type MediaOutcome =
  | ReadyMedia
  | Extract<CleanResult, { status: 'attachment' }>
  | NotCleanable
  | Undecodable;

const nothingToClose = (): Promise<void> => Promise.resolve();

/** Cleans without loss where that shows the same picture, and otherwise with a codec. */
export async function cleanMedia(
  input: Uint8Array | ByteSource,
  options: MediaOptions,
): Promise<MediaOutcome> {
  const source = toByteSource(input);
  const result = await clean(source, { ...options, cleanImage: cleanLosslessly });
  if (result.status === 'cleaned') return { ...result, changes: [], close: nothingToClose };
  if (result.status !== 'needs_codec') return result;

  const { job, refusal } = result;
  const { ffmpeg } = options;
  if (job.kind === 'video') {
    if (ffmpeg === false) return { status: 'refused', refusal };
    options.beforeConversion?.();
    const { convertVideo } = await import('./video/convert.ts');
    const video = await convertVideo(source, job, { ...options, ffmpeg });
    return video.status === 'cleaned' ? { ...video, changes: ['converted'] } : video;
  }

  const { cleanStill } = await import('./still/clean-still.ts');
  const still = await cleanStill({ ...result, job }, options);
  return still.status === 'cleaned'
    ? { ...still, content: toByteSource(still.content), close: nothingToClose }
    : still;
}
