import { toByteSource, type ByteSource } from './byte-source.ts';
import { rulesOf } from './policies.ts';
import type { ValidationOptions } from './policy.ts';
import type { Refusal } from './refusal.ts';
import { sniff } from './sniff/sniff.ts';
import {
  asAttachment,
  asStored,
  refusalByType,
  storedFormatOf,
  storedSizeRefusal,
  uncheckedMediaRefusal,
} from './type-policy.ts';
import { refused, type AcceptedFile, type Verdict } from './verdict.ts';

/** Says what a file is, or every reason to refuse it. It rejects only if the source does. */
export async function validate(
  input: Uint8Array | ByteSource,
  options: ValidationOptions = {},
): Promise<Verdict> {
  const source = toByteSource(input);
  const rules = rulesOf(options);
  const type = await sniff(source, rules);
  const byType = refusalByType({ ...type, size: source.size }, rules);
  if (byType) return refused(byType);

  const verdict = await storedFormatOf(rules.policy, type.mimeType)?.validate?.(
    source,
    rules,
    type,
  );
  if (!verdict) return { ok: true, file: asAttachment(type) };
  return verdict.ok ? { ok: true, file: asStored(verdict.file) } : verdict;
}

/** What a file's first bytes say of it. */
export interface Screening {
  /** What the file would be stored as. A container for video may turn out to hold only sound. */
  kind: AcceptedFile['kind'];
  mayBeVideo: boolean;
  /** The refusal that is certain once the file is known to have at least this many bytes. */
  refusalAtSize: (size: number) => Refusal | undefined;
}

/** Judges a file that is still arriving by its first `HEAD_BYTES`. `validate` has the last word. */
export async function screen(
  head: Uint8Array,
  options: ValidationOptions = {},
): Promise<Screening> {
  const rules = rulesOf(options);
  const type = await sniff(head, rules);
  const kind = storedFormatOf(rules.policy, type.mimeType)?.kind ?? 'attachment';
  const unchecked = uncheckedMediaRefusal(type, rules.policy);
  return {
    kind,
    mayBeVideo: kind === 'video',
    refusalAtSize: (size) => unchecked ?? storedSizeRefusal(type.mimeType, size, rules.policy),
  };
}
