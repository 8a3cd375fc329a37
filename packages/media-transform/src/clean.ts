import type { ByteSource, RefusalCode } from '@buzz/media-validation';
import { toByteSource } from '@buzz/media-validation';
import {
  clean,
  type Cleaned,
  type CleanResult,
  type CleanOptions,
} from '@buzz/media-validation/clean';
import type { Change } from './changes.ts';
import { UndecodableImage } from './decoder.ts';
import { cleanStill } from './still/clean-still.ts';
import { cleanLosslessly } from './still/lossless.ts';
import { convertVideo } from './video/convert.ts';

export interface CleaningOptions extends CleanOptions {
  /** Where a video is converted, in files without names. */
  tempFolder: string;
  /** The program to run, or false to convert no video. Default: `ffmpeg` from PATH. */
  ffmpeg?: string | false;
  signal?: AbortSignal;
  /** Spares copies of an image. It overwrites the input, or leaves its `ArrayBuffer` empty. */
  takesInput?: boolean;
  /** Called before a video waits for ffmpeg. It throws to turn the video away. */
  beforeConversion?: () => void;
  /** From 0 to 1, while a video is converted. */
  onProgress?: (fraction: number) => void;
}

export interface CleanedMedia extends Cleaned {
  /** Empty when the compressed data was only copied. */
  changes: Change[];
  /** Frees the temporary file behind `content`, if there is one. */
  close: () => Promise<void>;
}

export type MediaCleaning =
  | CleanedMedia
  | Extract<CleanResult, { status: 'attachment' }>
  | { status: 'refused'; refusal: { code: RefusalCode | 'undecodable_image'; message: string } };

const nothingToClose = (): Promise<void> => Promise.resolve();

/** Cleans without loss where that shows the same picture, and otherwise with a codec. */
export async function cleanMedia(
  input: Uint8Array | ByteSource,
  options: CleaningOptions,
): Promise<MediaCleaning> {
  const source = toByteSource(input);
  const result = await clean(source, { ...options, cleanImage: cleanLosslessly });
  if (result.status === 'cleaned') return { ...result, changes: [], close: nothingToClose };
  if (result.status !== 'needs_codec') return result;

  const { job, refusal } = result;
  const { ffmpeg } = options;
  if (job.kind === 'video') {
    if (ffmpeg === false) return { status: 'refused', refusal };
    options.beforeConversion?.();
    const video = await convertVideo(source, job, { ...options, ffmpeg });
    return video.status === 'cleaned' ? { ...video, changes: ['converted'] } : video;
  }

  try {
    const still = await cleanStill({ ...result, job }, options);
    return still.status === 'cleaned'
      ? { ...still, content: toByteSource(still.content), close: nothingToClose }
      : still;
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    if (job.kind === 'image' && job.lackedEnd) return { status: 'refused', refusal };
    return { status: 'refused', refusal: { code: 'undecodable_image', message: error.message } };
  }
}
