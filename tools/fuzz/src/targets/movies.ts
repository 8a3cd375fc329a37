import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { excerptsOf } from '@buzz/media-validation/codec';
import assert from 'node:assert/strict';
import { bytes } from '../bytes.ts';
import { mp4 } from '../containers/mp4.ts';
import { findPart, part } from '../containers/part.ts';
import { treeMutator } from '../mutate/tree.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkFile, policyFor } from './media.ts';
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

const renamed = (name: string, from: string, to: string): Buffer =>
  bytes(seed(name).toString('latin1').replace(from, to));

/** As Apple's encoders write it: with a tag that says how much is padding, and without edits. */
function gapless(): Buffer {
  const parts = mp4.read(renamed('aac.m4a', 'edts', 'free'));
  const numbers =
    'iTunSMPB\0\0\0\x3cdata\0\0\0\x01\0\0\0\0 00000000 00000400 00000010 0000000000000600';
  const name = '\0\0\0\x1cmean\0\0\0\0com.apple.iTunes\0\0\0\x14name\0\0\0\0';
  findPart(parts, 'ilst').children.push(part('----', name, numbers));
  return mp4.write(parts);
}

// ffmpeg has no encoder for AMR.
const SEEDS = [...seedsOf('mp4', 'mov', 'm4a'), renamed('aac.m4a', 'mp4a', 'samr'), gapless()];

export const movies: Target<Buffer> = {
  shares: 8,
  seeds: SEEDS,
  mutate: treeMutator(mp4, SEEDS),
  async check(input) {
    const outcome = await checkFile(input, policyFor(input));
    if (outcome === 'needs_codec') await checkStripped(input);
    const excerpts = await excerptsOf(toByteSource(input));
    await excerpts?.keyFrames();
    await excerpts?.opening();
    return outcome;
  },
};
