import { bytes, u32le } from '../bytes.ts';
import { ebml } from '../containers/ebml.ts';
import { oggPages } from '../containers/ogg.ts';
import { webp as riff } from '../containers/webp.ts';
import { mutateBytes } from '../mutate/bytes.ts';
import { treeMutator } from '../mutate/tree.ts';
import type { Random } from '../random.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkFile } from './media.ts';
import type { Target } from './target.ts';

const APE_ITEM = bytes(u32le(1), u32le(0), 'Artist\0A');
const TAGS = [
  bytes('TAG', Buffer.alloc(125, 'a')),
  bytes(APE_ITEM, 'APETAGEX', ...[2000, APE_ITEM.length + 32, 1, 0, 0, 0].map(u32le)),
  bytes('ID3\x04\0\0\0\0\0\x0cTPE1\0\0\0\x02\0\0\x03A'),
];

/** Changes bytes anywhere, and sometimes puts a tag before or after the file. */
const streamMutator =
  (file: Buffer) =>
  (random: Random): Buffer => {
    let changed = random.oneIn(3) ? bytes(file, random.pick(TAGS)) : file;
    if (random.oneIn(6)) changed = bytes(random.pick(TAGS), changed);
    for (let left = random.changeCount(); left > 0; left--) {
      const at = random.oneIn(2) ? 0 : random.below(changed.length);
      changed = bytes(changed.subarray(0, at), mutateBytes(random, changed.subarray(at)));
    }
    return changed;
  };

const target = (make: (random: Random) => Buffer): Target<Buffer> => ({
  cases: 100_000,
  make,
  check: checkFile,
});

const wavChunks = treeMutator(riff, [seed('tagged.wav')]);
const wavBytes = streamMutator(seed('extensible.wav'));

export const mp3 = target(streamMutator(seed('tagged.mp3')));
export const flac = target(streamMutator(seed('tagged.flac')));
export const wav = target((random) => (random.oneIn(2) ? wavChunks : wavBytes)(random));
export const ogg = target(treeMutator(oggPages, seedsOf('opus', 'ogg')));
export const webm = target(treeMutator(ebml, seedsOf('webm')));
