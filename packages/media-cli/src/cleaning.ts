import {
  cleanMedia,
  describeChanges,
  type CleanedMedia,
  type MediaCleaning,
} from '@buzz/media-transform';
import type { ByteSource } from '@buzz/media-validation';
import { describeRemoved, type OriginalOptions } from '@buzz/media-validation/clean';
import { tmpdir } from 'node:os';
import type { Run } from './batch.ts';
import { Failure } from './failure.ts';

export interface SizeOption {
  /** In bytes, for every type. */
  maxSize?: number;
}

/** Ten minutes of a phone's 4K at 60 frames are about half of this. */
const MAX_ORIGINAL_VIDEO_BYTES = 8 * 2 ** 30;

export function limitsOf({ maxSize }: SizeOption): OriginalOptions {
  return {
    maxOriginalVideoBytes: MAX_ORIGINAL_VIDEO_BYTES,
    ...(maxSize && {
      maxBytes: { image: maxSize, gif: maxSize, video: maxSize, attachment: maxSize },
    }),
  };
}

export async function withCleaned(
  { output, signal }: Run,
  path: string,
  original: ByteSource,
  options: SizeOption,
  use: (result: Exclude<MediaCleaning, { status: 'refused' }>) => Promise<void>,
): Promise<void> {
  const result = await cleanMedia(original, {
    ...limitsOf(options),
    tempFolder: tmpdir(),
    signal,
    onProgress: output.progress(`converting ${path}`),
  });
  if (result.status === 'refused') {
    const { code, message } = result.refusal;
    const hint =
      code === 'file_too_large' ? ' If your server takes more, say so with --max-size.' : '';
    throw new Failure('refused', { code, message: message + hint });
  }
  try {
    await use(result);
  } finally {
    if (result.status === 'cleaned') await result.close();
  }
}

/** Such as "removed location, date and time; turned upright". */
export function summaryOf({ removed, changes }: CleanedMedia): string {
  const parts = [
    removed.length > 0 ? `removed ${describeRemoved(removed)}` : '',
    describeChanges(changes),
  ];
  return parts.filter(Boolean).join('; ') || 'nothing to remove';
}
