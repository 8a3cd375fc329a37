import {
  validate,
  validateImage,
  type Refusal,
  type ValidationOptions,
  type Verdict,
} from '@buzz/media-validation';
import { clean, cleanImage } from '@buzz/media-validation/clean';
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

function checkValid(verdict: Verdict): void {
  if (!verdict.ok) assert.fail(`The cleaned file is refused: ${verdict.refusals[0].message}`);
}

function checkCleanedAgain<Again extends { status: string; refusal?: Refusal }>(
  again: Again,
): asserts again is Extract<Again, { status: 'cleaned' }> {
  if (again.status !== 'cleaned')
    assert.fail(`The cleaned file cannot be cleaned: ${again.refusal?.message ?? again.status}`);
}

const checkSame = (once: Uint8Array, twice: Uint8Array): void =>
  assert.ok(Buffer.compare(once, twice) === 0, 'Cleaning twice differs from cleaning once');

export function checkImage(input: Buffer): string {
  checkVerdict(validateImage(input));
  const once = cleanImage(input);
  if (once.status !== 'cleaned') return notCleaned(once);
  const inPlace = cleanImage(Buffer.from(input), { takesInput: true });
  assert.ok(
    inPlace.status === 'cleaned' && Buffer.compare(inPlace.content, once.content) === 0,
    'Cleaning in place gives another file',
  );
  // Then the checks below would repeat the two calls above.
  if (input.equals(once.content)) return 'unchanged';
  checkValid(validateImage(once.content));
  const twice = cleanImage(once.content);
  checkCleanedAgain(twice);
  checkSame(once.content, twice.content);
  return 'cleaned';
}

/** Through the entry points that sniff. */
export async function checkFile(input: Buffer, options: ValidationOptions = {}): Promise<string> {
  checkVerdict(await validate(input, options));
  const once = await clean(input, options);
  if (once.status === 'attachment') return once.status;
  if (once.status !== 'cleaned') return notCleaned(once);
  const content = await once.content.read(0, once.content.size);
  checkValid(await validate(content, options));
  const twice = await clean(content, options);
  checkCleanedAgain(twice);
  checkSame(content, await twice.content.read(0, twice.content.size));
  return 'cleaned';
}

export const imageTarget = (container: Container, ext: string, cases: number): Target<Buffer> => ({
  cases,
  make: treeMutator(container, seedsOf(ext)),
  check: checkImage,
});
