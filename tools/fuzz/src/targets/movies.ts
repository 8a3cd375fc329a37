import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { excerptsOf } from '@buzz/media-validation/codec';
import assert from 'node:assert/strict';
import { mp4 } from '../containers/mp4.ts';
import { treeMutator } from '../mutate/tree.ts';
import { seedsOf } from '../seeds.ts';
import { checkFile } from './media.ts';
import type { Target } from './target.ts';

const bytesOf = (source: ByteSource): Promise<Uint8Array> => source.read(0, source.size);

/** A server must be able to take what a page has stripped. */
async function checkStripped(input: Buffer): Promise<void> {
  const once = await clean(input);
  if (once.status !== 'needs_codec' || once.job.kind !== 'video' || !once.job.movie) return;
  assert.ok(once.stripped, 'A movie that needs a codec is not stripped');
  const twice = await clean(await bytesOf(once.stripped));
  if (twice.status === 'refused')
    assert.fail(`The stripped file is refused: ${twice.refusal.message}`);
}

export const movies: Target<Buffer> = {
  cases: 100_000,
  make: treeMutator(mp4, seedsOf('mp4', 'mov', 'm4a')),
  async check(input) {
    const outcome = await checkFile(input);
    if (outcome === 'needs_codec') await checkStripped(input);
    const excerpts = await excerptsOf(toByteSource(input));
    await excerpts?.keyFrames();
    await excerpts?.opening();
    return outcome;
  },
};
