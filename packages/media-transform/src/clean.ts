import type { ByteSource } from '@buzz/media-validation';
import { toByteSource } from '@buzz/media-validation';
import {
  clean,
  type Cleaned,
  type CleanResult,
  type NeedsCodec,
  type NotCleanable,
} from '@buzz/media-validation/clean';
import type { ConversionJob } from '@buzz/media-validation/codec';
import type { Change } from './changes.ts';
import type { Undecodable } from './decoder.ts';
import { cleanLosslessly } from './still/lossless.ts';
import type { ConversionOptions } from './video/convert.ts';

/** What `cleanMedia` takes besides the file. */
export interface MediaOptions extends ConversionOptions {
  /** False keeps a video's codec where the policy stores it, although some devices cannot play it. */
  convert?: boolean | undefined;
  /** Spares copies of an image. It overwrites the input, or leaves its `ArrayBuffer` empty. */
  takesInput?: boolean;
}

/** A cleaned file. Call `close` once its content has been read. */
export interface ReadyMedia extends Cleaned {
  /** Empty when the compressed data was only copied. */
  changes: Change[];
  /** Frees the temporary file behind `content`, if there is one. */
  close: () => Promise<void>;
}

/** What `cleanMedia` answers. Tell the cases apart by `status`. */
export type MediaOutcome =
  | ReadyMedia
  | Extract<CleanResult, { status: 'attachment' }>
  | NotCleanable
  | Undecodable;

const nothingToClose = (): Promise<void> => Promise.resolve();

async function convertOrKeep(
  source: ByteSource,
  needed: NeedsCodec<ConversionJob>,
  options: MediaOptions,
): Promise<ReadyMedia | NotCleanable> {
  const { convertVideo } = await import('./video/convert.ts');
  const result = await convertVideo(source, needed, options);
  if (result.status === 'cleaned') return { ...result, changes: ['converted'] };

  // A video that the policy stores as it is gets refused only for damage, never for want of a converter.
  const { job, stripped: content, removed, found, remarks } = needed;
  if (!job.storableAs || !content || result.refusal.code === 'malformed_file') return result;
  const kept = { content, file: job.storableAs, removed, found, remarks };
  return { status: 'cleaned', ...kept, changes: [], close: nothingToClose };
}

/** Cleans without loss where that shows the same picture, and otherwise with a codec. */
export async function cleanMedia(
  input: Uint8Array | ByteSource,
  options: MediaOptions,
): Promise<MediaOutcome> {
  const source = toByteSource(input);
  const keepsCodec = options.convert === false || options.ffmpeg === false;
  const result = await clean(source, { ...options, keepsCodec, cleanImage: cleanLosslessly });
  if (result.status === 'cleaned') return { ...result, changes: [], close: nothingToClose };
  if (result.status !== 'needs_codec') return result;

  const { job } = result;
  if (job.kind === 'video') return convertOrKeep(source, { ...result, job }, options);

  const { cleanStill } = await import('./still/clean-still.ts');
  const still = await cleanStill({ ...result, job }, options);
  return still.status === 'cleaned'
    ? { ...still, content: toByteSource(still.content), close: nothingToClose }
    : still;
}
