import { bytes, concat, u32be } from '../bytes.ts';
import { mp4 } from '../containers/mp4.ts';
import { findPart, part, type Part } from '../containers/part.ts';
import { seed } from '../seeds.ts';
import { edited, times, words } from './stretched.ts';

const emptyBoxes = (count: number): Buffer => concat(times(count, bytes(u32be(8), 'name')));

function withChildren(name: string, type: string, children: Part[]): Buffer {
  return edited(mp4, seed(name), (parts) => findPart(parts, type).children.push(...children));
}

/** One chunk of sound, in the codec named. */
function soundOf(
  codec: string,
  samples: { count: number; size: number; ticks: number },
  data: Buffer,
): Buffer {
  const { count, size, ticks } = samples;
  return edited(mp4, seed('lossless.m4a'), (parts) => {
    findPart(parts, 'alac').type = codec;
    findPart(parts, 'stts').data = words(0, 1, count, ticks);
    findPart(parts, 'stsc').data = words(0, 1, 1, count, 1);
    findPart(parts, 'stsz').data = words(0, size, count);
    findPart(parts, 'mdat').data = data;
  });
}

function manySounds(count: number): Buffer {
  return edited(mp4, seed('aac.m4a'), (parts) => {
    findPart(parts, 'tkhd').data.writeUInt16BE(0, 34);
    findPart(parts, 'moov').children.push(...times(count, findPart(parts, 'trak')));
  });
}

export const MOVIE_BOMBS: Record<string, () => Buffer> = {
  'movie tags': () => withChildren('aac.m4a', 'moov', times(20, part('udta', emptyBoxes(90_000)))),
  'boxes in sample entries': () =>
    withChildren('hevc.mp4', 'stsd', times(20, part('hev1', Buffer.alloc(78), emptyBoxes(90_000)))),
  'sound tracks': () => manySounds(3000),
  'uncompressed sound beyond the file': () =>
    soundOf('sowt', { count: 2 ** 32 - 1, size: 1, ticks: 1 }, Buffer.alloc(8)),
  'AMR frames': () =>
    soundOf('samr', { count: 2, size: 1_000_000, ticks: 1000 }, Buffer.alloc(2_000_000, 0x7c)),
};
