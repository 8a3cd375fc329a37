import { toByteSource, type ByteSource } from '../byte-source.ts';
import { ascii } from '../bytes.ts';
import { sniff } from '../sniff/sniff.ts';
import type { AcceptedAttachment, AcceptedImage, AcceptedVideo, FileType } from '../verdict.ts';
import { planHeif, type HeifJob } from '../formats/heif/clean.ts';
import { cleanImage, type ImageCleaning, type ImageJob } from '../images/clean.ts';
import { cleanVideo, needsFfmpeg, type VideoJob } from '../formats/mp4/clean/index.ts';
import { refusalOfOriginal, routeFor, type OriginalOptions } from './originals.ts';
import type { Cleaned, NeedsCodec, NotCleanable } from './outcome.ts';
import { inTellingOrder } from './removed.ts';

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

const MAX_STRAY_BYTES = 256;

/** Faulty download scripts put blank lines or a byte order mark first, and the photo would pass as an attachment. */
async function imageAfterBlanks(file: ByteSource): Promise<ByteSource | undefined> {
  const head = ascii(await file.read(0, MAX_STRAY_BYTES), 0, MAX_STRAY_BYTES);
  const start = /^(?:\xef\xbb\xbf|[\t\n\r ])+/.exec(head)?.[0].length;
  if (!start) return undefined;
  const rest: ByteSource = {
    size: file.size - start,
    read: (offset, length) => file.read(start + offset, length),
  };
  return routeFor((await sniff(rest)).mimeType) === 'image' ? rest : undefined;
}

/**
 * Cleans a file without decoding it, or says what a codec has to do. A cleaned video reads from
 * `input`, which must stay open and unchanged. It rejects only if the source does.
 */
export async function clean(
  input: Uint8Array | ByteSource,
  options: CleanOptions = {},
): Promise<Cleaning> {
  const source = toByteSource(input);
  const image = await imageAfterBlanks(source);
  if (image) {
    const result = await clean(image, options);
    return 'removed' in result
      ? { ...result, removed: inTellingOrder([...result.removed, 'other']) }
      : result;
  }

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
