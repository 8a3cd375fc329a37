import { toByteSource, type ByteSource } from './byte-source.ts';
import { validateImage } from './images/validate.ts';
import { sizeRefusal, type ValidationOptions } from './limits.ts';
import { validateMp4 } from './formats/mp4/policy.ts';
import type { Refusal } from './refusal.ts';
import { sniff } from './sniff/sniff.ts';
import { limitFor, refusalByType, uncheckedMediaRefusal } from './type-policy.ts';
import { refused, type Verdict } from './verdict.ts';

/** Says what a file is, or every reason to refuse it. It rejects only if the source does. */
export async function validate(
  input: Uint8Array | ByteSource,
  options: ValidationOptions = {},
): Promise<Verdict> {
  const source = toByteSource(input);
  const type = await sniff(source);
  const byType = refusalByType({ ...type, size: source.size }, options);
  if (byType) return refused(byType);

  switch (limitFor(type.mimeType)) {
    case 'image':
    case 'gif':
      return validateImage(await source.read(0, source.size), options);
    case 'video':
      return validateMp4(source);
    case 'attachment':
      return { ok: true, file: { kind: 'attachment', ...type } };
  }
}

export interface Screening {
  mayBeVideo: boolean;
  /** The refusal that is certain once the file is known to have at least this many bytes. */
  refusalAtSize: (size: number) => Refusal | undefined;
}

/** Judges a file that is still arriving by its first `HEAD_BYTES`. `validate` has the last word. */
export async function screen(
  head: Uint8Array,
  options: ValidationOptions = {},
): Promise<Screening> {
  const { mimeType, ext } = await sniff(head);
  const limit = limitFor(mimeType);
  const unchecked = uncheckedMediaRefusal(mimeType, ext);
  return {
    mayBeVideo: limit === 'video',
    refusalAtSize: (size) => unchecked ?? sizeRefusal(limit, size, options),
  };
}
