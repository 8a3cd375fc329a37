import { Removals } from '@buzz/media-validation/format';
import { id3Length } from '../../../../packages/media-validation/dist/audio/id3.js';
import {
  noteStray,
  noteVorbisComments,
} from '../../../../packages/media-validation/dist/audio/tags.js';
import { bytes, u32le, type Piece } from '../bytes.ts';
import { ebml } from '../containers/ebml.ts';
import { oggPages } from '../containers/ogg.ts';
import type { Container } from '../containers/part.ts';
import { webp as riff } from '../containers/webp.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { oneOf, repeatedly, type Mutator } from '../mutate/mutator.ts';
import { treeMutator } from '../mutate/tree.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkDisclosure, checkFile } from './media.ts';
import type { Target } from './target.ts';

const APE_ITEM = bytes(u32le(1), u32le(0), 'Artist\0A');
const TAGS = [
  bytes('TAG', Buffer.alloc(125, 'a')),
  bytes(APE_ITEM, 'APETAGEX', ...[2000, APE_ITEM.length + 32, 1, 0, 0, 0].map(u32le)),
  bytes('ID3\x04\0\0\0\0\0\x0cTPE1\0\0\0\x02\0\0\x03A'),
];
const comment = (text: string): Buffer => bytes(u32le(text.length), text);
const COMMENTS = bytes(
  comment('vendor'),
  u32le(2),
  comment('ARTIST=A'),
  comment(`METADATA_BLOCK_PICTURE=${btoa('Exif\0\0MM\0*\0\0\0\x08')}`),
);

const anywhere = repeatedly(mutateAnywhere);

/** Sometimes puts a tag before or after the file. */
const mutateStream: Mutator<Buffer> = (random, file) => {
  const tagOneIn = (odds: number): Piece => (random.oneIn(odds) ? random.pick(TAGS) : '');
  return anywhere(random, bytes(tagOneIn(16), file, tagOneIn(8)));
};

const target = (seeds: Buffer[], container?: Container): Target<Buffer> => ({
  shares: 2,
  seeds,
  mutate: container ? treeMutator(container, seeds) : mutateStream,
  check: checkFile,
});

export const mp3 = target(seedsOf('mp3'));
export const flac = target(seedsOf('flac'));
export const wav = {
  ...target(seedsOf('wav')),
  mutate: oneOf(treeMutator(riff, seedsOf('wav')), mutateStream),
};
export const ogg = target(seedsOf('opus', 'ogg'), oggPages);
export const webm = { ...target(seedsOf('webm'), ebml), shares: 3 };

/** What stands before and after the sound: ID3 in its versions, APE, and Vorbis comments. */
export const tags: Target<Buffer> = {
  seeds: [...TAGS, COMMENTS, seed('tagged.mp3').subarray(0, id3Length(seed('tagged.mp3')))],
  mutate: anywhere,
  check(input) {
    const removals = new Removals();
    (input.toString('latin1', 1, 4) === '\0\0\0' ? noteVorbisComments : noteStray)(
      input,
      removals.note,
    );
    return checkDisclosure(removals.disclosure());
  },
};
