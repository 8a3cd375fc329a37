import { fixturePath, hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { bytes, u32le, zeros } from '../../../test/files.ts';
import { expectStripped } from '../../../test/pictures.ts';
import { decodeBmp } from './pixels.ts';

const longs = (...values) => bytes(...values.map(u32le));

/** `more` continues the header past its first 40 bytes. */
function bmpOf({
  width,
  height,
  bits,
  compression = 0,
  more = [],
  palette = [],
  pixels,
  after = '',
}) {
  const header = bytes(
    longs(40 + more.length, width, height),
    [1, 0, bits, 0],
    longs(compression, pixels.length, 0, 0, palette.length / 4, 0),
    more,
  );
  const start = 14 + header.length + palette.length;
  return bytes(
    'BM',
    longs(start + pixels.length + after.length, 0, start),
    header,
    palette,
    pixels,
    after,
  );
}

describe.skipIf(!hasProgram('ffmpeg'))('a BMP is unpacked as ffmpeg does it', () => {
  const ffmpeg = (words, input) =>
    execFileSync('ffmpeg', ['-v', 'error', ...words, '-'], { input });
  const made = (format) => () =>
    ffmpeg([
      '-i',
      fixturePath('progressive.jpg'),
      ...`-s 13x7 -pix_fmt ${format} -c:v bmp -f image2pipe`.split(' '),
    ]);
  const palette = [9, 9, 9, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0];
  const small =
    (bits, compression, pixels, height = 2) =>
    () =>
      bmpOf({ width: 6, height, bits, compression, palette, pixels });

  test.each([
    ...['bgr24', 'rgb565le', 'pal8', 'monob'].map((format) => [format, made(format)]),
    ['runs of 8 bits', small(8, 1, [3, 1, 0, 3, 1, 2, 3, 0, 0, 0, 6, 2, 0, 1])],
    ['runs of 4 bits', small(4, 2, [3, 0x12, 0, 3, 0x31, 0x20, 0, 0, 6, 0x23, 0, 1])],
    ['top-down rows', small(4, 0, [0x12, 0x31, 0x23, 0, 0x33, 0x22, 0x11, 0], -2)],
  ])('%s', async (_, make) => {
    const original = make();
    const { stripped } = await expectStripped(bytes(original, 'SECRET'));
    const expected = ffmpeg('-i - -pix_fmt rgb24 -f rawvideo'.split(' '), original);
    const { data } = decodeBmp(stripped);
    expect([stripped.includes('SECRET'), data.length]).toEqual([false, expected.length]);
    // ffmpeg widens five bits by repeating them, and we by rounding.
    expect(data.filter((value, at) => Math.abs(value - expected[at]) > 1)).toHaveLength(0);
  });
});

const version5 = (space, profileAt, profileBytes) =>
  bytes(
    longs(0xff0000, 0xff00, 0xff, 0xff000000),
    space,
    zeros(52),
    longs(profileAt, profileBytes, 0),
  );

test('the path of a linked profile goes, and so do the colours under erased pixels', async () => {
  const path = 'C:\\Users\\SECRET\\monitor.icm\0';
  const pixels = [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 255];
  const original = bmpOf({
    width: 3,
    height: 1,
    bits: 32,
    compression: 3,
    more: version5('KNIL', 136, path.length),
    pixels,
    after: path,
  });
  const { stripped, removed } = await expectStripped(original);
  expect([stripped.includes('SECRET'), removed]).toEqual([false, ['path', 'hidden_content']]);
  expect([...decodeBmp(stripped).data]).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 9, 8, 7, 255]);
});

test('an alpha channel that was left empty hides nothing', async () => {
  const original = bmpOf({
    width: 2,
    height: 1,
    bits: 32,
    compression: 3,
    more: version5('BGRs', 0, 0),
    pixels: [1, 2, 3, 0, 4, 5, 6, 0],
  });
  expect([...decodeBmp((await expectStripped(original)).stripped).data]).toEqual([
    3, 2, 1, 6, 5, 4,
  ]);
});
