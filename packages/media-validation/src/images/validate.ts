import { rulesOf } from '../policies.ts';
import type { Policy, ValidationOptions } from '../policy.ts';
import { refusal, type Refusal } from '../refusal.ts';
import { refusalByType } from '../type-policy.ts';
import { refused, type AcceptedImage, type Verdict } from '../verdict.ts';
import { validateAs, type ImageFormat } from './format.ts';

/** The policy's JPEG, PNG, WebP or GIF format, by a file's first bytes. */
export function imageFormatOf(head: Uint8Array, { formats }: Policy): ImageFormat | undefined {
  return formats
    .filter((format): format is ImageFormat => 'hasSignature' in format)
    .find((format) => format.hasSignature(head));
}

export const notAnImage = (): Refusal =>
  refusal('unsupported_type', 'The file is not a JPEG, PNG, GIF or WebP image');

/** Checks a JPEG, PNG, WebP or GIF without decoding any pixel, and without waiting. */
export function validateImage(
  bytes: Uint8Array,
  options: ValidationOptions = {},
): Verdict<AcceptedImage> {
  const rules = rulesOf(options);
  const format = imageFormatOf(bytes, rules.policy);
  if (!format) return refused(notAnImage());
  const byType = refusalByType({ size: bytes.length, ...format.types[0] }, rules);
  return byType ? refused(byType) : validateAs(format, bytes, rules);
}
