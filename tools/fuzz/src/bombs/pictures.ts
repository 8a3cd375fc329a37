import { deflateSync } from 'node:zlib';
import { bytes, concat, overwritten, u16be, u16le, u32be, u32le } from '../bytes.ts';
import { mp4 } from '../containers/mp4.ts';
import { part } from '../containers/part.ts';
import { png } from '../containers/png.ts';
import { seed } from '../seeds.ts';
import { times, words } from './stretched.ts';

const LONG = 4;

/** Directories that all have these fields, one after another, with `data` at byte 8. */
function tiffOf(
  fields: [tag: number, count: number, value: number][],
  data: Buffer,
  pages = 1,
): Buffer {
  const entries = concat(
    fields.map(([tag, count, value]) => bytes(u16be(tag), u16be(LONG), words(count, value))),
  );
  const offsetOf = (page: number): number =>
    page < pages ? 8 + data.length + page * (entries.length + 6) : 0;
  const directories = Array.from({ length: pages }, (_, page) =>
    bytes(u16be(fields.length), entries, u32be(offsetOf(page + 1))),
  );
  return bytes('MM\0*', u32be(offsetOf(0)), data, concat(directories));
}

/** Every strip's offset and length are the same number, since both lists are `data`. */
const tiffOfStrips = (edge: number, strips: number, each: number, pages = 1): Buffer =>
  tiffOf(
    [
      [256, 1, edge],
      [257, 1, edge],
      [262, 1, 1],
      [273, strips, 8],
      [279, strips, 8],
    ],
    concat(times(strips, u32be(each))),
    pages,
  );

/** Run-length coded, and at once at its end. */
const emptyBmp = (edge: number): Buffer =>
  bytes(
    'BM',
    ...[60, 0, 58, 40, edge, edge].map(u32le),
    u16le(1),
    u16le(8),
    ...[1, 2, 0, 0, 1, 0, 0].map(u32le),
    [0, 1],
  );

function apngOfFrames(count: number, edge: number): Buffer {
  const control = (sequence: number): Buffer =>
    bytes(words(sequence, edge, edge, 0, 0), Buffer.alloc(6));
  const data = deflateSync(Buffer.alloc(1000));
  return png.write([
    part('IHDR', words(edge, edge), [8, 6, 0, 0, 0]),
    part('acTL', words(count, 0)),
    ...Array.from({ length: count }, (_, frame) =>
      frame === 0
        ? [part('fcTL', control(0)), part('IDAT', data)]
        : [part('fcTL', control(2 * frame - 1)), part('fdAT', u32be(2 * frame), data)],
    ).flat(),
    part('IEND'),
  ]);
}

function heifOfItems(count: number): Buffer {
  const entries = mp4.write(times(count, part('infe', [2, 0, 0, 0, 0, 1, 0, 0], 'av01\0')));
  const meta = part('meta', u32be(0), mp4.write([part('iinf', u32be(0), u16be(count), entries)]));
  return mp4.write([part('ftyp', 'avif', u32be(0), 'mif1'), meta]);
}

/** One item in 65,535 extents whose offsets and lengths take no bytes, so that each is the whole file. */
function heifOfExtents(): Buffer {
  const file = seed('turned.avif');
  const row = [1, 1, 0, 0xffff].map(u16be);
  return overwritten(file, file.indexOf('iloc') + 4, u32be(0), u16be(0), ...row);
}

export const PICTURE_BOMBS: Record<string, () => Buffer> = {
  'TIFF pixels': () => tiffOfStrips(60_000, 2, 4),
  'TIFF pages': () => tiffOfStrips(1, 2, 4, 20_000),
  'TIFF strips': () => tiffOfStrips(1, 60_000, 0, 1000),
  'TIFF strips that share their bytes': () => tiffOfStrips(1, 100_000, 100_000),
  'BMP pixels without data': () => emptyBmp(10_000),
  'APNG frames to search for hidden colours': () => apngOfFrames(1000, 5000),
  'HEIF items': () => heifOfItems(60_000),
  'HEIF extents that share their bytes': heifOfExtents,
};
