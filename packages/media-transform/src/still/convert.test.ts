import { standard } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { fixedProfile } from '@buzz/media-validation/codec';
import { fixture, hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import {
  byFfmpeg,
  cleaned,
  expectClose,
  firstPixel,
  flat,
  meanDifference,
  refusalOf,
  withChunk,
} from '../../test/stills.ts';
import { cleanMedia, makePreview } from '../index.ts';
import { profileFor } from './cicp-profile.ts';

/** Like a monitor's calibration, it matches none of our profiles: P3's primaries with gamma 2.8. */
const MONITOR = Buffer.from(profileFor({ primaries: 12, transfer: 5 }));
const calibrated = (png) =>
  withChunk(png, 'iCCP', Buffer.concat([Buffer.from('m\0\0'), deflateSync(MONITOR)]));
const small = () => sharp(fixture('progressive.jpg'));

test('a palette PNG in an unknown profile gets a new palette, and keeps its compressed data', async () => {
  const plain = fixture('palette.png');
  const { bytes, changes } = await cleaned(calibrated(plain));
  expect([bytes.length, changes]).toEqual([plain.length, ['recoloured']]);
  expect(bytes.subarray(bytes.indexOf('IDAT'))).toEqual(plain.subarray(plain.indexOf('IDAT')));
  expect(await meanDifference(bytes, calibrated(plain))).toBeLessThan(1);
  expect(await meanDifference(bytes, plain)).toBeGreaterThan(3);
});

test.skipIf(!hasProgram('ffmpeg'))(
  'every frame of an APNG in an unknown profile is converted',
  async () => {
    const raw = { width: 32, height: 3 * 18, channels: 4 };
    const strip = (file) => sharp(byFfmpeg(file), { raw }).png().toBuffer();
    const { bytes, changes } = await cleaned(calibrated(fixture('animated.png')));
    expect(changes).toEqual(['recoloured']);
    expect(
      await meanDifference(await strip(bytes), calibrated(await strip(fixture('animated.png')))),
    ).toBeLessThan(1);
  },
);

test('an animated WebP in an unknown profile is converted, and keeps its timing', async () => {
  const plain = fixture('animated.webp');
  const size = Buffer.from(Uint32Array.of(MONITOR.length).buffer);
  const original = Buffer.concat([
    plain.subarray(0, 30),
    Buffer.from('ICCP'),
    size,
    MONITOR,
    plain.subarray(30),
  ]);
  original[20] |= 0x20;
  original.writeUInt32LE(original.length - 8, 4);
  const { bytes, changes } = await cleaned(original);
  expect(changes).toEqual(['recoloured']);
  expect(await sharp(bytes).metadata()).toMatchObject({
    pages: 3,
    delay: [200, 200, 200],
    hasProfile: false,
  });
  expect(await meanDifference(bytes, original)).toBeLessThan(3);
});

test('a photo that is scaled down keeps its colour space', async () => {
  const original = fixture('refused/ultra-hdr.jpg');
  const { bytes, file, changes } = await cleaned(original, {
    policy: { ...standard, maxJpegPixels: 3071 },
  });
  expect([file.width < 64, changes]).toEqual([true, ['scaled']]);
  expect(bytes.includes(fixedProfile('Display P3'))).toBe(true);
});

test('a recoloured photo keeps its gain map', async () => {
  const kept = (await cleaned(fixture('refused/ultra-hdr.jpg'))).bytes;
  const map = kept.subarray(kept.lastIndexOf(Buffer.of(0xff, 0xd8, 0xff)));
  // A red primary that matches no known space.
  const original = Buffer.from(kept);
  original[original.indexOf('XYZ \0\0\0\0\0\0\x83', 0, 'latin1') + 10] = 0x70;
  const { bytes, changes } = await cleaned(original);
  expect([changes, bytes.subarray(-map.length)]).toEqual([['recoloured'], map]);
});

test.each([
  ['colours', () => small()],
  ['transparency', () => sharp(fixture('transparent.png'))],
  ['16 bits of grey', () => small().toColourspace('grey16')],
])('a TIFF with %s becomes a PNG of the same pixels', async (_, make) => {
  const original = await make().tiff({ compression: 'lzw' }).toBuffer();
  const { bytes, file, changes } = await cleaned(original);
  expect([file.mimeType, changes]).toEqual(['image/png', ['converted']]);
  expect(await sharp(bytes).raw().toBuffer()).toEqual(await sharp(original).raw().toBuffer());
});

test.each(['standard', 'buzz'])(
  'a turned TIFF in Display P3 looks the same under %s',
  async (policy) => {
    const original = await small()
      .withMetadata({ orientation: 6, icc: 'p3' })
      .tiff({ compression: 'lzw' })
      .toBuffer();
    const { bytes, file } = await cleaned(original, { policy });
    expect(file).toMatchObject({ width: 48, height: 64 });
    expect(
      await meanDifference(
        (await makePreview(bytes)).thumbnail,
        await small().rotate(90).png().toBuffer(),
      ),
    ).toBeLessThan(4);
  },
);

test('a TIFF whose PNG would be over the limit becomes a JPEG', async () => {
  const original = await sharp(fixture('photo.jpg')).tiff({ compression: 'jpeg' }).toBuffer();
  const { file } = await cleaned(original, { maxBytes: { image: 50_000 } });
  expect(file).toMatchObject({ mimeType: 'image/jpeg', width: 800 });
});

test('a TIFF of several pages is refused, not cut to its first', async () => {
  const original = await sharp(fixture('animated.gif'), { animated: true }).tiff().toBuffer();
  expect(await refusalOf(original)).toEqual({
    code: 'unsupported_type',
    message: expect.stringContaining('3 pages'),
  });
});

test.skipIf(!hasProgram('ffmpeg'))('a BMP becomes a PNG', async () => {
  const input = await flat('#c83c28').png().toBuffer();
  const { bytes, file } = await cleaned(
    execFileSync('ffmpeg', '-v error -i - -c:v bmp -f image2pipe -'.split(' '), { input }),
  );
  expect(file.mimeType).toBe('image/png');
  expectClose(await firstPixel(bytes), [200, 60, 40], 0);
});

test.each([
  ['HEIC', () => fixture('refused/phone.heic')],
  ['TIFF', () => fixture('refused/picture.tif')],
  ['PNG in an unknown profile', () => calibrated(fixture('transparent.png'))],
])('the stripped copy of a %s gives the same result as its original', async (_, make) => {
  const { stripped } = await clean(make());
  expect((await cleaned(stripped)).bytes.equals((await cleaned(make())).bytes)).toBe(true);
});

test("decoding waits for the caller's queue, and ends with its rejection", async () => {
  const jobs = [];
  const inTurn = async (job) => {
    jobs.push(job);
    await Promise.resolve();
    throw new Error('full');
  };
  for (const name of ['refused/phone.heic', 'refused/picture.tif', 'transparent.png'])
    await expect(cleanMedia(fixture(name), { tempFolder: tmpdir(), inTurn })).rejects.toThrow(
      'full',
    );
  await expect(makePreview(fixture('photo.jpg'), { inTurn })).rejects.toThrow('full');
  expect(jobs.map(({ kind }) => kind)).toEqual(Array(4).fill('image'));
  expect(jobs[0].memoryBytes, "at least the HEIC's pixels").toBeGreaterThan(3 * 1200 * 900);
});

test('a palette that is converted from linear light is not brightened a second time', async () => {
  const png = await flat('#373737').png({ palette: true }).toBuffer();
  const { bytes } = await cleaned(withChunk(png, 'cICP', [1, 8, 0, 1]), { policy: 'buzz' });
  expectClose(await firstPixel((await makePreview(bytes)).thumbnail), [128, 128, 128]);
});
