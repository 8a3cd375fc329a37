import type { Format } from '../format.ts';
import { sizeRefusal } from '../limits.ts';
import { rulesOf } from '../policies.ts';
import { formatOf, stores, type Policy } from '../policy.ts';
import type { Refusal } from '../refusal.ts';
import { forbiddenRefusal, limitOf, refusalByType, type Declared } from '../type-policy.ts';
import type { CleanOptions } from './result.ts';

/** A motion photo or a 200-megapixel JPEG is often over the limit that its cleaned copy meets. */
const IMAGE_ALLOWANCE = 2;

/** The format whose cleaner takes a file of this type. There is none for a kind that is never stored. */
export function cleanableFormatOf(policy: Policy, mimeType: string): Format | undefined {
  const format = formatOf(policy, mimeType);
  if (!format?.loadCleaner || forbiddenRefusal(mimeType, policy)) return undefined;
  const isKindStored =
    format.kind === 'attachment' ||
    policy.formats.some((other) => other.kind === format.kind && stores(policy, other));
  return isKindStored ? format : undefined;
}

export function originalSizeRefusal(
  format: Format,
  size: number,
  { policy, maxOriginalVideoBytes = 0 }: CleanOptions & { policy: Policy },
): Refusal | undefined {
  const limit = limitOf(format);
  const stored = policy.maxBytes[limit];
  if (format.kind === 'image') return sizeRefusal(limit, size, IMAGE_ALLOWANCE * stored);
  return sizeRefusal(
    limit,
    size,
    Math.max(stored, format.kind === 'video' ? maxOriginalVideoBytes : 0),
  );
}

/** The refusal that an original's type and size alone would earn from the cleaner. */
export function refusalOfOriginal(
  original: Declared & { size: number },
  options: CleanOptions = {},
): Refusal | undefined {
  const rules = rulesOf(options);
  const format = cleanableFormatOf(rules.policy, original.mimeType);
  return format
    ? originalSizeRefusal(format, original.size, rules)
    : refusalByType(original, rules);
}
