import { bytes, concat, u32le } from '../bytes.ts';
import { ebml } from '../containers/ebml.ts';
import { oggPages } from '../containers/ogg.ts';
import { findPart, part } from '../containers/part.ts';
import { seed } from '../seeds.ts';
import { edited, times } from './stretched.ts';

/** The shortest frame there is: 8 kbit/s at 24 kHz. */
const MP3_FRAME = bytes([0xff, 0xf3, 0x14, 0xc0], Buffer.alloc(20));
const WEBM_BLOCK = part('\xa3', [0x81, 0, 0, 0x80, 0xf8]);

export const mp3OfFrames = (count: number): Buffer => concat(times(count, MP3_FRAME));

export const webmOfBlocks = (count: number): Buffer =>
  edited(ebml, seed('sound.webm'), (parts) => {
    findPart(parts, '\x1f\x43\xb6\x75').children = times(count, WEBM_BLOCK);
  });

export const oggOfPages = (count: number): Buffer =>
  edited(oggPages, seed('tagged.opus'), (pages) => {
    const page = pages.splice(2).slice(0, 1);
    for (let index = 0; index < count; index++) pages.push(...page);
  });

export const SOUND_BOMBS: Record<string, () => Buffer> = {
  'MP3 breaks': () => concat(times(20_000, bytes(mp3OfFrames(4), 'x'))),
  'Ogg recordings': () => concat(times(20_000, oggOfPages(0))),
  'WebM frames in a cluster': () => webmOfBlocks(300_000),
  'FLAC blocks': () =>
    bytes(seed('tagged.flac').subarray(0, 42), concat(times(200_000, bytes([1, 0, 0, 0])))),
  'WAV chunks': () =>
    bytes('RIFF', u32le(0), 'WAVE', concat(times(200_000, bytes('JUNK', u32le(0))))),
};
