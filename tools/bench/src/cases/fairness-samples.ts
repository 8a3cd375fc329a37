import { fixturePath } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';

const TILE_EDGE = 512;

export const newSmallPng = (): Promise<Buffer> =>
  sharp(randomBytes(3 * 200 * 150), { raw: { width: 200, height: 150, channels: 3 } })
    .resize(800, 600, { kernel: 'nearest' })
    .png()
    .toBuffer();

/** With enough grain to be as large as a phone's. */
async function makeTile(): Promise<Buffer> {
  const size = { width: TILE_EDGE, height: TILE_EDGE };
  const noise = { type: 'gaussian', mean: 128, sigma: 5 } as const;
  return sharp(fixturePath('photo.jpg'))
    .resize(size)
    .composite([
      { input: { create: { ...size, channels: 3, background: 'grey', noise } }, blend: 'overlay' },
    ])
    .removeAlpha()
    .jpeg({ quality: 98 })
    .toBuffer();
}

export async function largePicture(width: number, height: number): Promise<Sharp> {
  const margins = { right: width - TILE_EDGE, bottom: height - TILE_EDGE };
  return sharp(await makeTile()).extend({ ...margins, extendWith: 'repeat' });
}

const numbers = (bytes: 2 | 4, ...values: number[]): Buffer =>
  Buffer.from(values.map((value) => value.toString(16).padStart(2 * bytes, '0')).join(''), 'hex');

function box(type: string, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  return Buffer.concat([numbers(4, 4 + content.length), content]);
}

function boxIn(file: Buffer, type: string): Buffer {
  const start = file.indexOf(type) - 4;
  return file.subarray(start, start + file.readUInt32BE(start));
}

/** 48 MP in tiles, as phones write it. Debian's heif-enc makes no grids, so it encodes only the tile. */
export async function makeTiledHeic(folder: string): Promise<Buffer> {
  const [width, height, columns, rows] = [8064, 6048, 16, 12];
  const [jpeg, heic] = [join(folder, 'tile.jpg'), join(folder, 'tile.heic')];
  await sharp(await makeTile()).toFile(jpeg);
  execFileSync('heif-enc', ['-q', '55', '-o', heic, jpeg], { stdio: 'ignore' });
  const encoded = readFileSync(heic);
  const tile = boxIn(encoded, 'mdat').subarray(8);

  const [V0, V2] = [numbers(4, 0), numbers(4, 2 << 24)];
  const tiles = Array.from({ length: columns * rows }, (_, index) => 2 + index);
  const items = [1, ...tiles];
  const grid = Buffer.concat([Buffer.of(0, 0, rows - 1, columns - 1), numbers(2, width, height)]);
  const placeOf = (id: number, start: number): number[] =>
    id === 1 ? [start, grid.length] : [start + grid.length + (id - 2) * tile.length, tile.length];
  const headFor = (start: number): Buffer[] => [
    box('ftyp', 'heic', V0, 'mif1heic'),
    box(
      'meta',
      V0,
      box('hdlr', V0, V0, 'pict', Buffer.alloc(13)),
      box('pitm', V0, numbers(2, 1)),
      box(
        'iloc',
        V0,
        numbers(2, 0x4400, items.length),
        ...items.flatMap((id) => [numbers(2, id, 0, 1), numbers(4, ...placeOf(id, start))]),
      ),
      box(
        'iinf',
        V0,
        numbers(2, items.length),
        ...items.map((id) => box('infe', V2, numbers(2, id, 0), id === 1 ? 'grid\0' : 'hvc1\0')),
      ),
      box('iref', V0, box('dimg', numbers(2, 1, tiles.length, ...tiles))),
      box(
        'iprp',
        box(
          'ipco',
          box('ispe', V0, numbers(4, width, height)),
          box('ispe', V0, numbers(4, TILE_EDGE, TILE_EDGE)),
          boxIn(encoded, 'hvcC'),
        ),
        box(
          'ipma',
          numbers(4, 0, items.length),
          ...items.flatMap((id) => [
            numbers(2, id),
            id === 1 ? Buffer.of(1, 1) : Buffer.of(2, 2, 0x83),
          ]),
        ),
      ),
    ),
  ];
  const head = headFor(Buffer.concat(headFor(0)).length + 8);
  return Buffer.concat([...head, box('mdat', grid, ...tiles.map(() => tile))]);
}
