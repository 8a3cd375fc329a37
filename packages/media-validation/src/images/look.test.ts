import { fixture, hasProgram } from '@buzz/test-support';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bytes, overwrite, pngChunk, splice } from '../../test/files.ts';
import {
  exifTurned,
  expectCleaned,
  expectStripped,
  iccChunk,
  iccProfile,
  inJpeg,
  inPng,
  jpegSegment,
  pixelsOf,
  tagsOf,
  webpWithProfile,
  withExiftool,
} from '../../test/pictures.ts';
import { cleanImage } from '../clean/index.ts';
import { validateImage } from '../index.ts';
import { fixedProfile, WIDE_SPACES } from '../metadata/colour-spaces.ts';

const [jpeg, png] = ['progressive.jpg', 'palette.png'].map(fixture);
const p3 = await iccProfile('p3');
const FORMATS = ['jpeg', 'png', 'webp'];
const phonePhoto = (format, orientation = 6) =>
  sharp(jpeg)
    .withMetadata({ orientation, icc: 'p3' })
    .withExifMerge({ IFD0: { Make: 'SECRET' } })
    .toFormat(format)
    .toBuffer();

describe.each(FORMATS)('a %s in Display P3', (format) => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'keeps its pixels, its colours and orientation %i',
    async (orientation) => {
      const original = await phonePhoto(format, orientation);
      const { content, file, removed } = expectCleaned(original);
      const after = await sharp(content).metadata();
      expect([after.orientation ?? 1, after.icc]).toEqual([
        orientation,
        Buffer.from(fixedProfile('Display P3')),
      ]);
      expect(file).toMatchObject(after.autoOrient);
      expect([removed, content.includes('SECRET')]).toEqual([['camera', 'other'], false]);
      expect((await pixelsOf(content)).equals(await pixelsOf(original))).toBe(true);
      expect(expectCleaned(content)).toMatchObject({ content, removed: [] });
      expect(validateImage(content, { policy: 'buzz' }).refusals[0].code).toBe(
        'metadata_forbidden',
      );
    },
  );

  test('is stripped under buzz as it is cleaned under standard', async () => {
    const original = await phonePhoto(format);
    expect((await expectStripped(original, { policy: 'buzz' })).stripped).toEqual(
      expectCleaned(original).content,
    );
  });
});

describe('a change to any byte of a fixed block is refused', () => {
  /** A PNG's checksum would give every change away, so it is made right. */
  function withRightCrc(file, at) {
    if (file[1] !== 0x50) return file;
    const start = Math.max(...['iCCP', 'eXIf'].map((type) => file.lastIndexOf(type, at))) - 4;
    const end = start + 8 + file.readUInt32BE(start);
    return overwrite(
      file,
      start,
      pngChunk(file.subarray(start + 4, start + 8), file.subarray(start + 8, end)),
    );
  }

  function acceptedChanges(file, start, end) {
    expect([validateImage(file).ok, start > 0]).toEqual([true, true]);
    const accepted = [];
    for (let at = start; at < end; at++) {
      for (const flip of [0x80, 0x10 + (at % 0x70)])
        if (validateImage(withRightCrc(overwrite(file, at, [file[at] ^ flip]), at)).ok)
          accepted.push(at - start);
    }
    return accepted;
  }

  const CARRIERS = {
    jpeg: [(profile) => inJpeg(jpeg, jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x01', profile)), 14, 0],
    png: [(profile) => inPng(png, iccChunk(profile)), 12, 4],
    webp: [(profile) => webpWithProfile(fixture('animated.webp'), profile), 8, 0],
  };

  test.each(FORMATS.flatMap((format) => WIDE_SPACES.map((space) => [space, format])))(
    '%s in %s',
    (space, format) => {
      const [carry, before, after] = CARRIERS[format];
      const profile = Buffer.from(fixedProfile(space));
      const { content } = expectCleaned(carry(profile));
      const start = content.indexOf(profile);
      expect(acceptedChanges(content, start - before, start + profile.length + after)).toEqual([]);
    },
  );

  test.each(FORMATS)('the orientation in %s', async (format) => {
    const { content } = expectCleaned(await phonePhoto(format));
    const start = content.indexOf(exifTurned(6));
    expect(acceptedChanges(content, start - (format === 'jpeg' ? 10 : 0), start + 26)).toEqual([]);
  });
});

test.each([
  ['a longer EXIF block', inJpeg(jpeg, jpegSegment(0xe1, 'Exif\0\0', exifTurned(6), 'x'))],
  [
    'two EXIF blocks',
    inJpeg(jpeg, ...[3, 6].map((turn) => jpegSegment(0xe1, 'Exif\0\0', exifTurned(turn)))),
  ],
  ["a device's own profile", inJpeg(jpeg, jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x01', p3))],
  ['our profile, compressed in another way', inPng(png, iccChunk(fixedProfile('Display P3')))],
  [
    'an orientation after the pixels',
    splice(png, png.length - 12, 0, pngChunk('eXIf', exifTurned(6))),
  ],
  ['code points that name nothing', inPng(png, pngChunk('cICP', [99, 13, 0, 1]))],
  ['a fifth byte of code points', inPng(png, pngChunk('cICP', [12, 13, 0, 1, 7]))],
])('%s is refused', (_, file) => {
  expect(validateImage(file).ok).toBe(false);
});

test.each([
  ['Display P3', [12, 13, 0, 1]],
  ['HDR', [9, 16, 0, 1]],
])('a PNG whose cICP names %s stays as it is', (_, codes) => {
  const file = inPng(png, pngChunk('cICP', codes));
  expect(expectCleaned(file)).toMatchObject({ content: file, removed: [] });
});

test.each([
  [
    'APNG',
    inPng(fixture('animated.png'), iccChunk(p3), pngChunk('eXIf', exifTurned(6))),
    { width: 18 },
  ],
  ['animated WebP', webpWithProfile(fixture('animated.webp'), p3), { width: 64 }],
])('an %s keeps its look', async (_, original, size) => {
  const { content, file, removed } = expectCleaned(original);
  expect([content.includes(fixedProfile('Display P3')), removed]).toEqual([true, ['other']]);
  expect(file).toMatchObject(size);
});

test.skipIf(!hasProgram('exiftool')).each([
  [['-ColorSpace#=65535', '-InteropIndex#=R03'], 'Adobe RGB'],
  [['-ColorSpace#=2'], 'Adobe RGB'],
  [['-ColorSpace#=1', '-InteropIndex#=R03'], undefined],
  [['-ColorSpace#=65535'], undefined],
])('EXIF with %j gives the profile %s', (tags, name) => {
  const { content } = expectCleaned(withExiftool('progressive.jpg', ...tags));
  expect(tagsOf(content)['ICC_Profile:ProfileDescription']).toBe(name);
});

test('a JPEG keeps its pixels up to 64 MP', () => {
  const sized = (width, height) => {
    const size = Buffer.from(Uint16Array.of(height, width).buffer).swap16();
    return overwrite(jpeg, jpeg.indexOf(bytes([0xff, 0xc2])) + 5, size);
  };
  expect(expectCleaned(sized(9248, 6936)).content).toEqual(sized(9248, 6936));
  expect(cleanImage(sized(9000, 8000)).status).toBe('needs_codec');
  expect(cleanImage(sized(6000, 5000), { policy: 'buzz' }).status).toBe('needs_codec');
});

test('a stripped CMYK JPEG looks the same, without metadata', async () => {
  const original = await sharp(jpeg)
    .withIccProfile('cmyk')
    .toColourspace('cmyk')
    .withExif({ IFD0: { Artist: 'SECRET' } })
    .jpeg()
    .toBuffer();
  const { stripped } = await expectStripped(original);
  expect(stripped.includes('SECRET')).toBe(false);
  expect((await sharp(stripped).metadata()).icc.length).toBeGreaterThan(65_536);
  expect(await sharp(stripped).raw().toBuffer()).toEqual(await sharp(original).raw().toBuffer());
});
