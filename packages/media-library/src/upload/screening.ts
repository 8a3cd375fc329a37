// What is decided about a file before, or beside, its validation.
import {
  findPrivateKey,
  refusalByType,
  sniff,
  validate,
  type ByteSource,
  type Policy,
  type Screening,
  type ValidationOptions,
} from '@buzz/media-validation';
import { refusalOfOriginal } from '@buzz/media-validation/clean';
import { formatOf } from '@buzz/media-validation/format';
import { createECDH } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { notMedia, UploadRefused } from './request.ts';

/** Each takes a millisecond, and a list of checksums may hold a million. */
const MAX_KEYS_TRIED = 500;

/** A file as a client announces it. Without a type, only a size that no type may have is refused. */
export interface Announced {
  /** `upload` stores the exact bytes, and `media` a cleaned copy. */
  verb: 'upload' | 'media';
  mimeType?: string | undefined;
  size: number;
}

function refusalBeforeCleaning(
  original: { mimeType: string; ext?: string; size: number },
  policy: Policy,
): UploadRefused | undefined {
  const refusal = refusalOfOriginal(original, { policy });
  if (refusal) return new UploadRefused(refusal);
  return formatOf(policy, original.mimeType)?.loadCleaner ? undefined : notMedia(original);
}

export function refusalOfAnnounced(
  { verb, mimeType, size }: Announced,
  policy: Policy,
): UploadRefused | undefined {
  if (mimeType === undefined) {
    const largest = Math.max(...Object.values(policy.maxBytes));
    // An original picture may be larger than what is stored of it.
    const fitsAsPicture =
      verb === 'media' && !refusalBeforeCleaning({ mimeType: 'image/jpeg', size }, policy);
    if (size <= largest || fitsAsPicture) return undefined;
    const message = `No file may be over ${largest} bytes.`;
    return new UploadRefused({ code: 'file_too_large', message });
  }
  if (verb === 'media') return refusalBeforeCleaning({ mimeType, size }, policy);
  const refusal = refusalByType({ mimeType, size }, { policy });
  return refusal && new UploadRefused(refusal);
}

/** As `screen`, for a file that is going to be cleaned. */
export async function screenOriginal(
  head: Uint8Array,
  policy: Policy,
): Promise<
  Pick<Screening, 'kind'> & { refusalAtSize: (size: number) => UploadRefused | undefined }
> {
  const type = await sniff(head, { policy });
  return {
    kind: formatOf(policy, type.mimeType)?.kind ?? 'attachment',
    refusalAtSize: (size) => refusalBeforeCleaning({ ...type, size }, policy),
  };
}

/** Nobody means to publish the key that they signed the upload with. */
export async function refuseOwnKey(text: ByteSource, pubkey: string): Promise<void> {
  const isOwnKey = async (secretKey: Uint8Array): Promise<boolean> => {
    await setImmediate();
    const curve = createECDH('secp256k1');
    try {
      curve.setPrivateKey(secretKey);
    } catch {
      return false;
    }
    return curve.getPublicKey('hex', 'compressed').slice(2) === pubkey;
  };
  if ((await findPrivateKey(text, { isOwnKey, maxQuestions: MAX_KEYS_TRIED })) !== 'own') return;
  const message = 'The file holds the private key that signed this upload.';
  throw new UploadRefused({ code: 'private_key', message });
}

/**
 * Whether a file of this size will pass whatever follows its start. That holds for a clean video once
 * its `moov` is in, if its media data, which the validator never reads, runs to the end.
 */
export async function isSureToPass(
  start: ByteSource,
  size: number,
  options: ValidationOptions,
): Promise<boolean> {
  let needsMore = false;
  const read: ByteSource['read'] = (offset, length) => {
    needsMore ||= Math.min(offset + length, size) > start.size;
    return needsMore ? Promise.reject(new RangeError('Not here yet.')) : start.read(offset, length);
  };
  const verdict = await validate({ size, read }, options).catch((error: unknown) => {
    if (!needsMore) throw error;
  });
  return !needsMore && verdict?.ok === true;
}
