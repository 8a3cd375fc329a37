import { fixture, hasProgram, scratchFolder } from '@buzz/test-support';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes, pngChunk, u32 } from '../../test/files.ts';
import { expectCleaned } from '../../test/pictures.ts';
import { cleanImage } from '../clean/index.ts';

const rgbaOf = (image) =>
  sharp(image, { animated: true }).toColourspace('srgb').ensureAlpha().raw().toBuffer();

/** The visible pixels, and how many colours lie under the others. */
async function partsOf(image) {
  const rgba = await rgbaOf(image);
  const pixels = Array.from({ length: rgba.length / 4 }, (_, at) => rgba.readUInt32BE(4 * at));
  const isClear = (pixel) => pixel % 256 === 0;
  return {
    visible: pixels.map((pixel) => (isClear(pixel) ? 0 : pixel)),
    hidden: new Set(pixels.filter(isClear)).size,
  };
}

async function expectErased(original) {
  const { content, removed } = expectCleaned(original);
  const [before, after] = [await partsOf(original), await partsOf(content)];
  expect(after).toEqual({ visible: before.visible, hidden: Math.min(1, before.hidden) });
  expect(removed.includes('hidden_content')).toBe(before.hidden > 1);
  expect(expectCleaned(content)).toMatchObject({ content, removed: [] });
}

/** Stripes, whose left half is erased. */
function halfErased(height = 32) {
  const data = Buffer.alloc(32 * height * 4);
  for (let at = 0; at < 32 * height; at++)
    data.set([at % 4 < 2 ? 255 : 0, at >> 3, 200, at % 32 < 16 ? 0 : 255], 4 * at);
  return sharp(data, { raw: { width: 32, height, channels: 4, pageHeight: 32 } });
}

test('any PNG with alpha keeps its visible pixels, and one colour under the rest', () => {
  const pixel = fc.tuple(
    fc.uint8Array({ minLength: 3, maxLength: 3 }),
    fc.constantFrom(0, 0, 1, 255),
  );
  const picture = fc.record({
    width: fc.integer({ min: 1, max: 11 }),
    height: fc.integer({ min: 1, max: 11 }),
    pixels: fc.array(pixel, { minLength: 121, maxLength: 121 }),
    space: fc.constantFrom('srgb', 'rgb16', 'b-w', 'grey16'),
    progressive: fc.boolean(),
  });
  return fc.assert(
    fc.asyncProperty(picture, async ({ width, height, pixels, space, progressive }) => {
      const data = bytes(
        ...pixels.slice(0, width * height).map(([colour, alpha]) => [...colour, alpha]),
      );
      const image = sharp(data, { raw: { width, height, channels: 4 } });
      await expectErased(
        await image.toColourspace(space).png({ progressive, adaptiveFiltering: true }).toBuffer(),
      );
    }),
    { numRuns: 40 },
  );
});

const pngOf = (width, height, format, ...chunks) =>
  bytes(
    '\x89PNG\r\n\x1a\n',
    pngChunk('IHDR', u32(width, height), format, [0, 0, 0]),
    ...chunks,
    pngChunk('IEND'),
  );

test('a palette with several transparent colours is left with one in use', () =>
  expectErased(
    pngOf(
      4,
      1,
      [2, 3],
      pngChunk('PLTE', [9, 9, 9, 255, 0, 255, 0, 255, 0, 1, 2, 3]),
      pngChunk('tRNS', [255, 0, 0]),
      pngChunk('IDAT', deflateSync(bytes([0, 0b00_01_10_11]))),
    ),
  ));

test('a PNG with one colour under its transparent pixels keeps its compressed data', () => {
  const white = pngOf(
    3,
    1,
    [8, 4],
    pngChunk('IDAT', deflateSync(bytes([0, 255, 0, 7, 255, 255, 0]))),
  );
  expect(expectCleaned(white)).toMatchObject({ content: white, removed: [] });
});

test('a PNG that hides colours and then breaks off is refused', () => {
  const cut = pngOf(2, 2, [8, 4], pngChunk('IDAT', deflateSync(bytes([0, 1, 0, 2, 0]))));
  expect(cleanImage(cut).refusal.code).toBe('malformed_file');
});

test.each([
  ['lossless', { lossless: true }],
  ['lossy', { quality: 50 }],
])('a %s WebP loses what was erased', async (_, options) => {
  await expectErased(
    await halfErased()
      .webp({ ...options, exact: true })
      .toBuffer(),
  );
});

test('a lossy WebP whose encoder flattened the erased part keeps its compressed data', async () => {
  const original = await halfErased().webp({ quality: 50 }).toBuffer();
  expect(expectCleaned(original)).toMatchObject({ content: original, removed: [] });
});

test('each frame of an animated WebP loses what was erased', async () => {
  const still = await halfErased().webp({ lossless: true, exact: true }).toBuffer();
  const chunk = (type, payload) => bytes(type, u32(payload.length).reverse(), payload);
  const frame = chunk(
    'ANMF',
    bytes([0, 0, 0, 0, 0, 0, 31, 0, 0, 31, 0, 0, 100, 0, 0, 2], still.subarray(12)),
  );
  const header = chunk('VP8X', bytes([0x12, 0, 0, 0, 31, 0, 0, 31, 0, 0]));
  await expectErased(
    chunk('RIFF', bytes('WEBP', header, chunk('ANIM', Buffer.alloc(6)), frame, frame)),
  );
});

describe("an APNG's default image that is outside the animation", () => {
  const rows = (width, colour) =>
    deflateSync(bytes(...Array(width).fill([0, ...Array(width).fill(colour).flat()])));
  const frame = (sequence, width, colour) => [
    pngChunk('fcTL', u32(sequence, width, width, 4 - width, 4 - width), [0, 1, 0, 10, 0, 0]),
    pngChunk('fdAT', u32(sequence + 1), rows(width, colour)),
  ];
  const apng = (firstWidth) =>
    pngOf(
      4,
      4,
      [8, 6],
      pngChunk('acTL', u32(2, 0)),
      pngChunk('IDAT', rows(4, [255, 0, 255, 255])),
      ...frame(0, firstWidth, [0, 90, 0, 255]),
      ...frame(2, 1, [0, 0, 90, 255]),
    );

  test.each([4, 2])('becomes a first frame of %i pixels', async (width) => {
    const { content, removed } = expectCleaned(apng(width));
    const { visible } = await partsOf(content);
    expect(visible.filter((pixel) => pixel !== 0)).toEqual(Array(width * width).fill(0x005a00ff));
    expect([visible.at(-1), removed]).toEqual([0x005a00ff, ['hidden_content']]);
    expect(expectCleaned(content)).toMatchObject({ content, removed: [] });
  });

  test.skipIf(!hasProgram('ffmpeg'))('leaves the frames as ffmpeg showed them', () => {
    const path = join(scratchFolder(onTestFinished), 'animation.png');
    function framesOf(file) {
      writeFileSync(path, file);
      return execFileSync('ffmpeg', [
        '-v',
        'error',
        '-i',
        path,
        ...'-vsync passthrough -pix_fmt rgba -f rawvideo -'.split(' '),
      ]);
    }
    const shown = framesOf(apng(4));
    expect([shown.length, framesOf(expectCleaned(apng(4)).content)]).toEqual([2 * 64, shown]);
  });
});

test('inside a document every pixel stays, and a remark says so', async () => {
  const original = await halfErased().png().toBuffer();
  const { content, remarks } = expectCleaned(original, { depth: 1 });
  expect(await rgbaOf(content)).toEqual(await rgbaOf(original));
  expect(remarks).toEqual([expect.stringContaining('transparent')]);
  expect(expectCleaned(fixture('transparent.png'), { depth: 1 }).remarks).toEqual([]);
});

test('pixel data in many chunks, and with a long tail after its end, is searched all the same', async () => {
  const stream = deflateSync(bytes([0, 1, 0, 2, 0]));
  const chunks = [...stream].map((byte) => pngChunk('IDAT', [byte]));
  const { content, removed } = expectCleaned(
    pngOf(2, 1, [8, 4], ...chunks, pngChunk('IDAT', Buffer.alloc(300_000, 1))),
  );
  expect([removed, await partsOf(content)]).toEqual([
    ['hidden_content'],
    { visible: [0, 0], hidden: 1 },
  ]);
});
