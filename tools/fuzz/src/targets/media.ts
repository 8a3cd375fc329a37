import {
  validate,
  validateImage,
  type FileType,
  type Refusal,
  type ValidationOptions,
  type Verdict,
} from '@buzz/media-validation';
import { clean, cleanImage, type Disclosure } from '@buzz/media-validation/clean';
import { withColoursAsProfile } from '@buzz/media-validation/codec';
import { isAllZero } from '@buzz/media-validation/format';
import assert from 'node:assert/strict';
import type { Container } from '../containers/part.ts';
import { treeMutator } from '../mutate/tree.ts';
import { seedsOf } from '../seeds.ts';
import { checkMessage, type Target } from './target.ts';

function checkVerdict(verdict: Verdict): void {
  if (!verdict.ok) return verdict.refusals.forEach(({ message }) => checkMessage(message));
  const { file } = verdict;
  assert.match(file.ext, /^[a-z\d]{1,8}$/i);
  if (file.kind !== 'audio' && file.kind !== 'attachment')
    assert.ok(file.width >= 1 && file.height >= 1, 'It has no size');
}

function notCleaned({ status, refusal }: { status: string; refusal: Refusal }): string {
  checkMessage(refusal.message);
  return status === 'refused' ? refusal.code : status;
}

/** Gives the most telling kind that was removed. */
export function checkDisclosure({ removed, found }: Disclosure): string {
  for (const { kind, value } of found)
    assert.ok(removed.includes(kind) && value.length > 0 && value.length <= 200, 'An odd finding');
  return removed[0] ?? 'nothing';
}

function checkValid(verdict: Verdict): void {
  if (!verdict.ok) assert.fail(`The cleaned file is refused: ${verdict.refusals[0].message}`);
}

function checkCleanedAgain<Again extends { status: string; refusal?: Refusal }>(
  again: Again,
): asserts again is Extract<Again, { status: 'cleaned' }> {
  if (again.status !== 'cleaned')
    assert.fail(`The cleaned file cannot be cleaned: ${again.refusal?.message ?? again.status}`);
}

export const checkSame = (once: Uint8Array, twice: Uint8Array): void =>
  assert.ok(Buffer.compare(once, twice) === 0, 'Cleaning twice differs from cleaning once');

/** The stricter policy gets one file in four. */
export const policyFor = (input: Buffer): ValidationOptions => ({
  policy: input.length % 4 === 3 ? 'buzz' : 'standard',
});

/** As before a conversion or a thumbnail. It must take all that the cleaner gives. */
const prepareForDecoder = (image: Uint8Array): unknown =>
  withColoursAsProfile(image, () => Uint8Array.of(0));

export function checkImage(input: Buffer): string {
  const options = policyFor(input);
  checkVerdict(validateImage(input, options));
  const once = cleanImage(input, options);
  if (once.status === 'needs_codec' && once.job.kind === 'image')
    prepareForDecoder(once.job.source);
  if (once.status !== 'cleaned') return notCleaned(once);
  checkDisclosure(once);
  prepareForDecoder(once.content);
  const inPlace = cleanImage(Buffer.from(input), { ...options, takesInput: true });
  assert.ok(
    inPlace.status === 'cleaned' && Buffer.compare(inPlace.content, once.content) === 0,
    'Cleaning in place gives another file',
  );
  // Then the checks below would repeat the two calls above.
  if (input.equals(once.content)) return 'unchanged';
  checkValid(validateImage(once.content, options));
  const twice = cleanImage(once.content, options);
  checkCleanedAgain(twice);
  checkSame(once.content, twice.content);
  return 'cleaned';
}

/** The cleaned files that a second cleaning has no reason to open. */
function goesAsItIs({ ext }: FileType, content: Uint8Array): boolean {
  // A tar without members has no signature.
  if (ext === 'tar') return isAllZero(content);
  // A page is rewritten only for what it carries.
  return ext === 'html';
}

/** Through the entry points that sniff. */
export async function checkFile(input: Buffer, options: ValidationOptions = {}): Promise<string> {
  checkVerdict(await validate(input, options));
  const once = await clean(input, options);
  if (once.status === 'attachment') return once.status;
  if (once.status !== 'cleaned') return notCleaned(once);
  checkDisclosure(once);
  const content = await once.content.read(0, once.content.size);
  checkValid(await validate(content, options));
  const twice = await clean(content, options);
  if (twice.status === 'attachment' && goesAsItIs(once.file, content)) return 'cleaned';
  checkCleanedAgain(twice);
  checkSame(content, await twice.content.read(0, twice.content.size));
  return 'cleaned';
}

export function imageTarget(container: Container, ext: string): Target<Buffer> {
  const seeds = seedsOf(ext);
  return { shares: 3, seeds, mutate: treeMutator(container, seeds), check: checkImage };
}
