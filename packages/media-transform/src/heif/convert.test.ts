import { fixedProfile } from '@buzz/media-validation/codec';
import {
  fixture,
  hasProgram,
  hasSharedFolder,
  scratchFolder,
  sharedPath,
} from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  cleaned,
  expectClose,
  firstPixel,
  flat,
  meanDifference,
  refusalOf,
} from '../../test/stills.ts';

test('a HEIC in Display P3 becomes an sRGB JPEG under buzz, and its EXIF is named', async () => {
  const { bytes, file, removed, changes } = await cleaned(fixture('refused/phone.heic'), {
    policy: 'buzz',
  });
  expect(file).toMatchObject({ mimeType: 'image/jpeg', width: 1200, height: 900 });
  expect(removed).toEqual([
    'location',
    'serial_number',
    'camera',
    'time',
    'colour_profile',
    'other',
  ]);
  expect(changes).toEqual(['converted']);
  expect(await meanDifference(bytes, fixture('photo.jpg'))).toBeLessThan(2);
});

test.each([
  ['transparent', 0.5, 'image/png', [200, 60, 40, 128]],
  ['opaque, though it has an alpha plane', 1, 'image/jpeg', [200, 60, 40]],
])('an AVIF in Display P3 that is %s', async (_, alpha, mimeType, pixel) => {
  const original = await flat({ r: 200, g: 60, b: 40, alpha }, { channels: 4 })
    .withIccProfile('p3')
    .avif({ effort: 0, quality: 90 })
    .toBuffer();
  const { bytes, file } = await cleaned(original, { policy: 'buzz' });
  expect(file.mimeType).toBe(mimeType);
  expectClose(await firstPixel(bytes), pixel, 3);
});

test.each([
  ['HEIC', () => fixture('refused/phone.heic')],
  [
    'AVIF',
    () =>
      sharp(fixture('photo.jpg'))
        .resize(320)
        .withIccProfile('p3')
        .avif({ effort: 0, quality: 90 })
        .toBuffer(),
  ],
])('%s keeps Display P3', async (name, make) => {
  const original = await make();
  const { bytes, removed } = await cleaned(original);
  expect((await sharp(bytes).metadata()).icc).toEqual(Buffer.from(fixedProfile('Display P3')));
  expect(removed).not.toContain('colour_profile');
  expect(
    await meanDifference(bytes, name === 'AVIF' ? original : fixture('photo.jpg')),
  ).toBeLessThan(2);
});

test('an AVIF is turned once, though its EXIF repeats its rotation', async () => {
  const small = sharp(fixture('progressive.jpg'));
  const { bytes } = await cleaned(
    await small
      .clone()
      .withMetadata({ orientation: 6 })
      .avif({ effort: 0, quality: 90 })
      .toBuffer(),
  );
  expect(await meanDifference(bytes, await small.rotate(90).png().toBuffer())).toBeLessThan(4);
});

describe.skipIf(!hasProgram('heif-convert'))('from heif-enc', () => {
  async function encode(image) {
    const path = join(scratchFolder(onTestFinished), 'picture');
    writeFileSync(`${path}.png`, await image.png().toBuffer());
    execFileSync('heif-enc', ['-q', '90', '-o', `${path}.heif`, `${path}.png`], {
      stdio: 'ignore',
    });
    return readFileSync(`${path}.heif`);
  }

  test.each([
    [
      'a transparent HEIC',
      () => flat({ r: 200, g: 60, b: 40, alpha: 0.5 }, { channels: 4 }),
      [200, 60, 40, 128],
    ],
    ['a 10-bit HEIC', () => flat('#c83c28').toColourspace('rgb16'), [200, 60, 40]],
  ])('%s', async (_, make, pixel) => {
    expectClose(await firstPixel((await cleaned(await encode(make()))).bytes), pixel, 4);
  });

  test('an HDR HEIC is tone-mapped', async () => {
    const heic = await encode(flat('#707070').toColourspace('rgb16').withIccProfile('srgb'));
    // This heif-enc writes no code points, so they take the profile's place: BT.2020 and PQ.
    heic.write('colrnclx\0\x09\0\x10\0\x06\x80', heic.indexOf('colrprof'), 'latin1');
    expectClose(await firstPixel((await cleaned(heic)).bytes), [135, 135, 135], 4);
  });
});

test.skipIf(!hasProgram('ffmpeg'))('an HDR AVIF is tone-mapped', async () => {
  const path = join(scratchFolder(onTestFinished), 'hdr.avif');
  const options =
    '-v error -f lavfi -i color=0x707070:64x64 -frames:v 1 -pix_fmt yuv444p10le -color_primaries bt2020 -color_trc smpte2084';
  execFileSync('ffmpeg', [...options.split(' '), path]);
  expectClose(await firstPixel((await cleaned(readFileSync(path))).bytes), [135, 135, 135], 4);
});

test.each([
  ['HEIC', fixture('refused/phone.heic')],
  ['AVIF', fixture('refused/picture.avif')],
])('a cut %s is refused', async (_, file) => {
  expect((await refusalOf(file.subarray(0, file.length >> 1))).code).toBe('truncated_file');
});

test.skipIf(!hasSharedFolder)(
  'a grid that lacks its last tiles is refused, not shown with holes',
  async () => {
    const grid = readFileSync(sharedPath('corpus/heif/iphone11pro.heic'));
    expect((await refusalOf(grid.subarray(0, -50_000))).code).toBe('truncated_file');
  },
);

test('a HEIC of too many pixels is refused by its header', async () => {
  const bomb = Buffer.from(fixture('refused/phone.heic'));
  bomb.writeUInt32BE(12_000, bomb.indexOf('ispe') + 8);
  bomb.writeUInt32BE(12_000, bomb.indexOf('ispe') + 12);
  expect(await refusalOf(bomb)).toMatchObject({
    code: 'too_many_pixels',
    message: expect.stringContaining('110 million'),
  });
});
