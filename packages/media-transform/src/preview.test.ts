import { validateImage } from '@buzz/media-validation';
import { fixture } from '@buzz/test-support';
import { decode, encode } from 'blurhash';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { cleaned, flat, meanDifference, withChunk } from '../test/stills.ts';
import { makePreview, UndecodableImage } from './index.ts';

vi.mock('blurhash', { spy: true });

const photo = fixture('photo.jpg');
const plain = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: '#c02040' } });

async function pixelAt(image, left, top) {
  return [...(await sharp(image).extract({ left, top, width: 1, height: 1 }).raw().toBuffer())];
}
const expectColour = (actual, expected) =>
  expect(
    Math.max(...expected.map((value, channel) => Math.abs(actual[channel] - value))),
  ).toBeLessThan(12);

test.each([
  [800, 600, 320, 240],
  [600, 800, 240, 320],
  [100, 50, 100, 50],
  [1, 1, 1, 1],
  [9000, 1, 320, 1],
])(
  '%ix%i gives a clean JPEG of %ix%i, and a blurhash of its colour',
  async (w, h, width, height) => {
    const { thumbnail, blurhash } = await makePreview(await plain(w, h).png().toBuffer());
    expect(validateImage(thumbnail).file).toMatchObject({ mimeType: 'image/jpeg', width, height });
    // "L" stands for 4x3 components.
    expect(blurhash).toMatch(/^L.{27}$/);
    expectColour(decode(`00${blurhash.slice(2, 6)}`, 1, 1), [0xc0, 0x20, 0x40]);
  },
);

test.each(['transparent.png', 'palette.png', 'transparent.webp'])(
  '%s is shown on white',
  async (name) => {
    expectColour(
      await pixelAt((await makePreview(fixture(name))).thumbnail, 2, 2),
      [255, 255, 255],
    );
  },
);

test('16-bit grey with alpha is shown on white, and has a blurhash', async () => {
  const image = await sharp(fixture('transparent.png')).toColourspace('grey16').png().toBuffer();
  const { thumbnail, blurhash } = await makePreview(image);
  expectColour(await pixelAt(thumbnail, 2, 2), [255, 255, 255]);
  expect(blurhash).toHaveLength(28);
});

test.each(['animated.gif', 'animated.webp'])('%s is shown by its first frame', async (name) => {
  const { thumbnail } = await makePreview(fixture(name));
  expect(validateImage(thumbnail).file).toMatchObject({ width: 64, height: 48 });
  const [red, , blue] = await pixelAt(thumbnail, 16, 11);
  expect(red - blue, 'the sun is on the left').toBeGreaterThan(100);
});

test.each(['photo.jpg', 'animated.gif'])(
  "the blurhash of %s shows what sharp's own scaling of the thumbnail does",
  async (name) => {
    const { thumbnail, blurhash } = await makePreview(fixture(name));
    const small = await sharp(thumbnail).resize(32, 24).ensureAlpha().raw().toBuffer();
    const expected = encode(new Uint8ClampedArray(small), 32, 24, 4, 3);
    expectColour(decode(blurhash, 8, 6), [...decode(expected, 8, 6)]);
  },
);

test('a failing blurhash leaves the thumbnail', async () => {
  vi.mocked(encode).mockImplementationOnce(() => {
    throw new Error('broken');
  });
  expect(await makePreview(photo)).toEqual({
    thumbnail: expect.any(Uint8Array),
    blurhash: undefined,
  });
});

const scanHeaderEnd = photo.indexOf(Buffer.from([0xff, 0xda])) + 14;
const zeroedScanHeader = Buffer.from(photo).fill(0, scanHeaderEnd - 3, scanHeaderEnd);

test('a scan header that a phone left unfilled does no harm, and hides none', async () => {
  expect(await makePreview(zeroedScanHeader)).toEqual(await makePreview(photo));
  const gutted = Buffer.concat([zeroedScanHeader.subarray(0, 2000), photo.subarray(-2)]);
  await expect(makePreview(gutted)).rejects.toThrow(UndecodableImage);
});

test('a burst of images leaves threads free for reading files', async () => {
  const busy = [];
  const watcher = setInterval(() => busy.push(sharp.counters().process), 1);
  await Promise.all(Array.from({ length: 12 }, () => makePreview(photo)));
  clearInterval(watcher);
  expect(Math.max(...busy)).toBeLessThanOrEqual(2);
});

test('spare bytes after the last pixel do no harm', async () => {
  const padded = Buffer.concat([photo.subarray(0, -2), Buffer.alloc(64, 1), photo.subarray(-2)]);
  expect(await makePreview(padded)).toEqual(await makePreview(photo));
});

test.each([
  ['half a JPEG scan', Buffer.concat([photo.subarray(0, photo.length / 2), photo.subarray(-2)])],
  ['a damaged PNG stream', fixture('transparent.png').fill(0, 60, 200)],
  ['SVG', Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
  ['TIFF', fixture('refused/picture.tif')],
])('%s does not decode', async (_, image) => {
  await expect(makePreview(image)).rejects.toThrow(UndecodableImage);
});

test('a turned photo in Display P3 has an upright thumbnail in sRGB', async () => {
  const { thumbnail } = await makePreview((await cleaned(fixture('refused/phone.jpg'))).bytes);
  expect(validateImage(thumbnail, { policy: 'buzz' }).file).toMatchObject({
    width: 320,
    height: 240,
  });
  expect(await meanDifference(thumbnail, photo)).toBeLessThan(2);
});

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
const LINEAR = ['gAMA', words(100_000)];
const ADOBE_RGB = ['cHRM', words(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)];

test.each([
  ['linear light', 'srgb', [55, 55, 55], [LINEAR], [128, 128, 128]],
  ['linear light in 16 bits', 'rgb16', [147, 32, 8], [LINEAR], [200, 100, 50]],
  ['linear grey', 'b-w', [55, 55, 55], [LINEAR], [128, 128, 128]],
  ['linear grey in 16 bits', 'grey16', [55, 55, 55], [LINEAR], [128, 128, 128]],
  ['a gamma that sRGB overrides', 'srgb', [55, 55, 55], [LINEAR, ['sRGB', [0]]], [55, 55, 55]],
  [
    'wide chromaticities',
    'srgb',
    [107, 179, 80],
    [['gAMA', words(45_471)], ADOBE_RGB],
    [40, 180, 70],
  ],
  ['HDR code points', 'srgb', [112, 112, 112], [['cICP', [9, 16, 0, 1]]], [135, 135, 135]],
])(
  'the thumbnail of a PNG with %s looks like the picture',
  async (_, space, [r, g, b], chunks, expected) => {
    const png = await flat({ r, g, b }).toColourspace(space).png().toBuffer();
    const { thumbnail } = await makePreview(
      chunks.reduce((file, chunk) => withChunk(file, ...chunk), png),
    );
    expectColour(await pixelAt(thumbnail, 9, 9), expected);
  },
);
