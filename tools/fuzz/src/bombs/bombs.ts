import { fixture } from '@buzz/test-support';
import { constants, deflateRawSync, deflateSync } from 'node:zlib';
import { bytes, concat, overwritten, u16be, u16le, u32be, type Piece } from '../bytes.ts';
import { gif, IMAGE } from '../containers/gif.ts';
import { jpeg } from '../containers/jpeg.ts';
import { mp4 } from '../containers/mp4.ts';
import { findPart, part, type Container, type Part } from '../containers/part.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { seed } from '../seeds.ts';
import { MIB } from '../usage.ts';
import { PICTURE_BOMBS } from './pictures.ts';
import { MOVIE_BOMBS } from './movies.ts';
import { SOUND_BOMBS } from './sound.ts';
import {
  edited,
  gifOfFrames,
  jpegOfScans,
  mp4OfSamples,
  pngOfChunks,
  pngWith,
  times,
  webpOfFrames,
  words,
} from './stretched.ts';

type Edit = [type: string, at: number, ...Piece[]];

function patched(container: Container, file: Buffer, ...edits: Edit[]): Buffer {
  return edited(container, file, (parts) => {
    for (const [type, at, ...pieces] of edits) {
      const found = findPart(parts, type);
      found.data = overwritten(found.data, at, ...pieces);
    }
  });
}

/** Inflates to four gigabytes. Each flushed block stands alone, so it can be repeated. */
function endlessZlib(): Buffer {
  const block = deflateRawSync(Buffer.alloc(MIB), { finishFlush: constants.Z_FULL_FLUSH });
  return concat([deflateSync('').subarray(0, 2), ...times(4000, block)]);
}

function nested(depth: number): Part {
  const headers = Array.from({ length: depth }, (_, at) => bytes(u32be(8 * (depth - at)), 'trak'));
  return part('trak', concat(headers));
}

const inMovie = (extra: Part[]): Buffer =>
  edited(mp4, seed('plain.mp4'), (parts) => {
    const moov = findPart(parts, 'moov');
    moov.children = [...moov.children, ...extra];
  });

/** Its samples have no bytes, so the count is all that it takes. */
const fragmentOf = (count: number): Buffer =>
  patched(mp4, seed('fragments.mp4'), ['tfhd', 8, words(1, 0)], ['trun', 0, words(0, count)]);

const HUGE = words(60_000, 60_000);
const HUGE_16 = bytes(u16be(60_000), u16be(60_000));
/** A baseline H.264 sequence of 1000 by 1000 macroblocks, in place of the seed's. */
const HUGE_SEQUENCE: Edit = ['avcC', 9, [66, 0, 30, 0xda, 0x00, 0x3e, 0x80, 0x07, 0xd1, 0x90]];
const APNG = png.write(png.read(seed('animated.png')).filter(({ type }) => type !== 'pHYs'));
const HEIC = fixture('refused/phone.heic');

/** Each is small, and claims or unfolds to far more than a limit allows. */
export const BOMBS: Record<string, () => Buffer> = {
  'JPEG pixels': () => patched(jpeg, seed('plain.jpg'), ['\xc0', 1, HUGE_16]),
  'JPEG pixels that the cleaner would scale': () =>
    patched(jpeg, seed('plain.jpg'), ['\xc0', 1, u16be(14_000), u16be(14_000)]),
  'progressive JPEG pixels that the cleaner would scale': () =>
    patched(jpeg, seed('progressive.jpg'), ['\xc2', 1, u16be(10_000), u16be(10_000)]),
  'PNG pixels': () => patched(png, pngOfChunks(0), ['IHDR', 0, HUGE]),
  'PNG pixels that the cleaner would scale': () =>
    patched(png, pngOfChunks(0), ['IHDR', 0, words(10_000, 10_000), [16, 6, 0, 0, 1]]),
  'APNG pixels': () => patched(png, APNG, ['IHDR', 0, HUGE], ['fcTL', 4, HUGE]),
  'APNG frame pixels': () => patched(png, APNG, ['fcTL', 4, HUGE]),
  'GIF screen pixels': () => overwritten(seed('animated.gif'), 6, u16le(60_000), u16le(60_000)),
  'GIF frame pixels': () =>
    patched(gif, seed('still.gif'), [IMAGE, 4, u16le(60_000), u16le(60_000)]),
  'WebP canvas pixels': () => patched(webp, seed('animated.webp'), ['VP8X', 4, times(6, 0xff)]),
  'WebP bitstream pixels': () =>
    patched(webp, seed('lossless.webp'), ['VP8L', 1, [255, 255, 255, 15]]),
  'HEIC pixels': () => patched(mp4, HEIC, ['ispe', 4, HUGE]),
  'HEIC pixels that the cleaner would scale': () =>
    patched(mp4, HEIC, ['ispe', 4, words(10_000, 10_000)]),
  'AVIF pixels': () => patched(mp4, fixture('refused/picture.avif'), ['ispe', 4, HUGE]),
  'video pixels': () => patched(mp4, seed('plain.mp4'), ['avc1', 24, HUGE_16], HUGE_SEQUENCE),
  'video pixels behind a small header': () => patched(mp4, seed('plain.mp4'), HUGE_SEQUENCE),

  'PNG chunks': () => pngOfChunks(500_000),
  'APNG frame count': () => patched(png, APNG, ['acTL', 0, u32be(2 ** 31 - 1)]),
  'GIF frames': () => gifOfFrames(200_000),
  'WebP frames': () => webpOfFrames(45_000),
  'JPEG scans': () => jpegOfScans(5000),
  'JPEG scans by the ten thousand': () => jpegOfScans(90_000),
  'JPEG tables': () => {
    const table = bytes([0], Buffer.alloc(16));
    const tables = times(300, part('\xc4', concat(times(3800, table))));
    return bytes(jpeg.write(tables), seed('progressive.jpg').subarray(2));
  },
  'MP4 sample count': () => patched(mp4, seed('plain.mp4'), ['stsz', 4, words(1, 2 ** 32 - 1)]),
  'MP4 samples beyond the file': () =>
    edited(mp4, mp4OfSamples(1_000_000), (parts) => (findPart(parts, 'mdat').data = bytes([0]))),
  'MP4 time table count': () => patched(mp4, seed('plain.mp4'), ['stts', 4, u32be(2 ** 32 - 1)]),
  'fragment sample count': () => fragmentOf(2 ** 32 - 1),
  'fragment samples without bytes': () => fragmentOf(999_000),
  'deep boxes': () => inMovie([nested(500_000)]),
  'boxes in a movie': () => inMovie(times(500_000, part('free'))),
  'boxes in a file': () => bytes(seed('plain.mp4'), mp4.write(times(500_000, part('free')))),

  'endless profile': () => pngWith([part('iCCP', 'name\0\0', endlessZlib())]),
  ...PICTURE_BOMBS,
  ...MOVIE_BOMBS,
  ...SOUND_BOMBS,
};
