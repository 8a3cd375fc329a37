import { toByteSource, type ByteSource } from '../byte-source.ts';
import { sniff } from '../sniff/sniff.ts';
import type { AcceptedAttachment, AcceptedImage, AcceptedVideo, FileType } from '../verdict.ts';
import { planHeif, type HeifJob } from './heif.ts';
import { cleanImage, type ImageCleaning, type ImageJob } from './image/index.ts';
import { cleanVideo, needsFfmpeg, type VideoJob } from './mp4/index.ts';
import { refusalOfOriginal, routeFor, type OriginalOptions } from './originals.ts';
import type { Cleaned, NeedsCodec, NotCleanable } from './outcome.ts';

export interface ConversionJob {
  kind: 'video';
  container: FileType;
  /** What each track needs. Absent for containers that only ffmpeg reads. */
  job?: VideoJob;
}

export interface CleanOptions extends OriginalOptions {
  /** Runs in place of `cleanImage`, such as to call it on another thread. */
  cleanImage?: (original: Uint8Array, options: OriginalOptions) => Promise<ImageCleaning>;
}

export type Cleaning =
  | Cleaned<AcceptedImage | AcceptedVideo>
  | NeedsCodec<ImageJob | HeifJob | ConversionJob>
  | NotCleanable
  /** Neither a photo nor a video. The policy takes it as it is. */
  | { status: 'attachment'; file: AcceptedAttachment };

/**
 * Cleans a file without decoding it, or says what a codec has to do. A cleaned video reads from
 * `input`, which must stay open and unchanged. It rejects only if the source does.
 */
export async function clean(
  input: Uint8Array | ByteSource,
  options: CleanOptions = {},
): Promise<Cleaning> {
  const source = toByteSource(input);
  const type = await sniff(source);
  const refusal = refusalOfOriginal({ ...type, size: source.size }, options);
  if (refusal) return { status: 'refused', refusal };

  const conversion = { kind: 'video', container: type } as const;
  switch (routeFor(type.mimeType)) {
    case 'image': {
      const result = await (options.cleanImage ?? cleanImage)(
        await source.read(0, source.size),
        options,
      );
      return result.status === 'cleaned'
        ? { ...result, content: toByteSource(result.content) }
        : result;
    }
    case 'heif':
      return planHeif(await source.read(0, source.size));
    case 'mp4': {
      const result = await cleanVideo(source, options);
      return result.status === 'needs_codec'
        ? { ...result, job: { ...conversion, job: result.job } }
        : result;
    }
    case 'foreign': {
      const problem = `The file is ${type.ext.toUpperCase()} video (${type.mimeType})`;
      return {
        status: 'needs_codec',
        job: conversion,
        removed: [],
        refusal: needsFfmpeg({ code: 'unsupported_container', problem }),
      };
    }
    case undefined:
      return { status: 'attachment', file: { kind: 'attachment', ...type } };
  }
}
