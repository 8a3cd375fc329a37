import { sliceOf, toByteSource, type ByteSource } from '../byte-source.ts';
import { ascii } from '../bytes.ts';
import type { Format } from '../format.ts';
import { policyInside, rulesOf } from '../policies.ts';
import type { Policy } from '../policy.ts';
import { Unreadable } from '../refusal.ts';
import { sniff } from '../sniff/sniff.ts';
import { asAttachment, asStored, uncheckedMediaRefusal } from '../type-policy.ts';
import { cleanableFormatOf, refusalOfOriginal } from './originals.ts';
import { inTellingOrder } from './removed.ts';
import type { CleanContext, CleanOptions, CleanResult, InnerResult } from './result.ts';

type Surroundings = Omit<CleanContext, 'type' | 'cleanInside'>;

const MAX_STRAY_BYTES = 256;

/** Faulty download scripts put blank lines or a byte order mark first, and the photo would pass as an attachment. */
async function imageAfterBlanks(file: ByteSource, policy: Policy): Promise<ByteSource | undefined> {
  const head = ascii(await file.read(0, MAX_STRAY_BYTES), 0, MAX_STRAY_BYTES);
  const start = /^(?:\xef\xbb\xbf|[\t\n\r ])+/.exec(head)?.[0].length;
  if (!start) return undefined;
  const rest = sliceOf(file, start, file.size);
  const { mimeType } = await sniff(rest, { policy });
  return cleanableFormatOf(policy, mimeType)?.kind === 'image' ? rest : undefined;
}

async function cleanAs(
  format: Format | undefined,
  source: ByteSource,
  context: Omit<CleanContext, 'cleanInside'>,
): Promise<CleanResult> {
  const cleaner = await format?.loadCleaner?.();
  if (!cleaner) return { status: 'attachment', file: asAttachment(context.type) };
  try {
    const result = await cleaner(source, {
      ...context,
      cleanInside: (input) => cleanInside(toByteSource(input), context),
    });
    if (result.status === 'attachment') return { ...result, file: asStored(result.file) };
    return result.status === 'cleaned' ? { ...result, file: asStored(result.file) } : result;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: error.refusal };
  }
}

async function cleanInside(source: ByteSource, outer: Surroundings): Promise<InnerResult> {
  const policy = policyInside(outer.policy);
  const type = await sniff(source, { policy });
  const format = cleanableFormatOf(policy, type.mimeType);
  const unchecked = format ? undefined : uncheckedMediaRefusal(type, policy);
  if (unchecked) return { status: 'refused', refusal: unchecked };

  const context = { policy, crc32: outer.crc32, type, depth: outer.depth + 1 };
  const result = await cleanAs(format, source, context);
  if (result.status === 'attachment') return { status: 'unchanged' };
  if (result.status === 'refused') return result;
  const { removed, found, remarks } = result;
  if (result.status === 'cleaned')
    return { status: 'cleaned', content: result.content, removed, found, remarks };
  return result.stripped
    ? { status: 'cleaned', content: result.stripped, removed, found, remarks }
    : { status: 'refused', refusal: result.refusal };
}

/**
 * Cleans a file without decoding it, or says what a codec has to do. The result may read from
 * `input`, which must stay open and unchanged. It rejects only if the source does.
 */
export async function clean(
  input: Uint8Array | ByteSource,
  options: CleanOptions = {},
): Promise<CleanResult> {
  const source = toByteSource(input);
  const rules = rulesOf(options);
  const image = await imageAfterBlanks(source, rules.policy);
  if (image) {
    const result = await clean(image, rules);
    return 'removed' in result
      ? { ...result, removed: inTellingOrder([...result.removed, 'other']) }
      : result;
  }

  const type = await sniff(source, rules);
  const refusal = refusalOfOriginal({ ...type, size: source.size }, rules);
  if (refusal) return { status: 'refused', refusal };
  const context = { ...rules, type, depth: 0 };
  return cleanAs(cleanableFormatOf(rules.policy, type.mimeType), source, context);
}
