import { cleanMedia, type CleanedMedia, type CleaningOptions } from '@buzz/media-transform';
import { sniff, type ByteSource, type ValidationOptions } from '@buzz/media-validation';
import { refusalOfOriginal } from '@buzz/media-validation/clean';
import { NotAdmitted } from '../admission.ts';
import { asStoreError, hasCode } from '../file-errors.ts';
import type { Screening } from './receive.ts';
import { notMedia, UploadRefused } from './request.ts';

/** Each holds a place among the uploads for minutes, so they may take only half of the default eight. */
const MAX_CONVERSIONS = 4;
const RETRY_CONVERSION_SECS = 30;

/** The refusal that an original's type and size alone earn. */
export function refusalBeforeCleaning(
  original: { mimeType: string; ext?: string; size: number },
  options: ValidationOptions,
): UploadRefused | undefined {
  const refusal = refusalOfOriginal(original, options);
  if (refusal) return new UploadRefused(refusal);
  return /^(?:image\/|video\/|application\/mp4$)/.test(original.mimeType)
    ? undefined
    : notMedia(original);
}

export async function screenOriginal(
  head: Uint8Array,
  options: ValidationOptions,
): Promise<Screening> {
  const type = await sniff(head);
  return {
    mayBeVideo: !type.mimeType.startsWith('image/'),
    refusalAtSize: (size) => refusalBeforeCleaning({ ...type, size }, options),
  };
}

export class Cleaner {
  readonly #options: CleaningOptions;
  #conversions = 0;

  constructor(options: CleaningOptions) {
    this.#options = options;
  }

  /** May use the original up. Rejects with `UploadRefused`, `NotAdmitted`, `StoreError` or the signal's reason. */
  async clean(original: ByteSource, signal: AbortSignal | undefined): Promise<CleanedMedia> {
    let isConverting = false;
    const beforeConversion = (): void => {
      if (this.#conversions === MAX_CONVERSIONS)
        throw new NotAdmitted(
          'queue_full',
          'Too many videos are waiting to be converted.',
          RETRY_CONVERSION_SECS,
        );
      this.#conversions += 1;
      isConverting = true;
    };
    const options = { ...this.#options, signal, beforeConversion, takesInput: true };
    const result = await cleanMedia(original, options)
      .catch((error: unknown) => {
        throw hasCode(error, 'ENOSPC', 'EDQUOT', 'EIO', 'EROFS') ? asStoreError(error) : error;
      })
      .finally(() => {
        if (isConverting) this.#conversions -= 1;
      });

    if (result.status === 'cleaned') return result;
    if (result.status === 'attachment') throw notMedia(result.file);
    // The sender can install nothing on the server.
    const message = result.refusal.message.replace(
      'Install ffmpeg',
      'This server does not run it, but buzz-media does on your device. Install ffmpeg',
    );
    throw new UploadRefused({ ...result.refusal, message });
  }
}
