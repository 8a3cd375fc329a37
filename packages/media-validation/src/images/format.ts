import { readAll, toByteSource, type ByteSource } from '../byte-source.ts';
import type { CleanContext, CleanResult } from '../clean/result.ts';
import type { Format } from '../format.ts';
import { pixelRefusal } from '../limits.ts';
import type { Policy, Rules } from '../policy.ts';
import type { Place, Report } from '../refusal.ts';
import { Findings, type AcceptedImage, type Dimensions, type Verdict } from '../verdict.ts';
import type { TakeApart } from './picture.ts';

/** A format that is small enough to be checked and cleaned in memory, without waiting. */
export interface ImageFormat extends Format {
  hasSignature: (head: Uint8Array) => boolean;
  /** Reports what is off the allowlist, and returns the dimensions as displayed, with where they stand. */
  check: (bytes: Uint8Array, report: Report, rules: Rules) => Dimensions & Place;
  /**
   * A guess, from the headers, at how many bytes of pixels its cleaner decodes to look for hidden
   * ones. A small file can be long work.
   */
  searchedBytes?: (file: Uint8Array) => number;
  loadTakeApart: () => Promise<TakeApart>;
  /** Default: the policy's `maxPixels`. */
  maxPixels?: (policy: Policy) => number;
}

export const maxPixelsOf = (format: ImageFormat, policy: Policy): number =>
  format.maxPixels?.(policy) ?? policy.maxPixels;

export function validateAs(
  format: ImageFormat,
  bytes: Uint8Array,
  rules: Rules,
): Verdict<AcceptedImage> {
  const findings = new Findings();
  try {
    const { width, height, element, offset } = format.check(bytes, findings.report, rules);
    const wrongSize = pixelRefusal(
      { element, offset },
      { width, height },
      maxPixelsOf(format, rules.policy),
    );
    if (wrongSize) findings.report(wrongSize);
    return findings.conclude({ kind: 'image', ...format.types[0], width, height });
  } catch (error) {
    return findings.concludeAfter(error);
  }
}

/** A picture inside a document is never scaled down. */
const atAnySize = (policy: Policy): Policy => ({
  ...policy,
  maxPixels: Infinity,
  maxJpegPixels: Infinity,
});

async function cleanWith(
  format: ImageFormat,
  source: ByteSource,
  context: CleanContext,
): Promise<CleanResult> {
  const options = {
    ...context,
    policy: context.depth > 0 ? atAnySize(context.policy) : context.policy,
  };
  const original = await readAll(source);
  const result = context.cleanImage
    ? await context.cleanImage(original, options)
    : (await import('./clean.ts')).cleanAs(format, await format.loadTakeApart(), original, options);
  if (result.status === 'cleaned') return { ...result, content: toByteSource(result.content) };
  if (result.status === 'refused') return result;
  return { ...result, stripped: result.stripped && toByteSource(result.stripped) };
}

export function imageFormat(facts: Omit<ImageFormat, 'kind'>): ImageFormat {
  const format: ImageFormat = {
    kind: 'image',
    recognise: (head) => (facts.hasSignature(head) ? facts.types[0] : undefined),
    validate: async (source, rules) => validateAs(format, await readAll(source), rules),
    loadCleaner: () => Promise.resolve((source, context) => cleanWith(format, source, context)),
    ...facts,
  };
  return format;
}
