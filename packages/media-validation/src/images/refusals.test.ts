import { fixture } from '@buzz/test-support';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bytes, overwrite, pngChunk, zeros } from '../../test/files.ts';
import { expectCleaned, inPng } from '../../test/pictures.ts';
import { cleanImage } from '../clean/index.ts';

const [jpeg, png, gif] = ['photo.jpg', 'transparent.png', 'animated.gif'].map(fixture);

test.each([
  ['a cut JPEG', jpeg.subarray(0, -100), 'truncated_file', 'cut short'],
  ['a cut PNG', png.subarray(0, -13), 'truncated_file', 'cut short'],
  [
    'an APNG without its end',
    fixture('animated.png').subarray(0, -12),
    'truncated_file',
    'cut short',
  ],
  ['a cut WebP', fixture('lossy.webp').subarray(0, -2), 'malformed_file', 'runs past'],
  ['a cut GIF', gif.subarray(0, -20), 'truncated_file', 'cut short'],
  [
    'a pixel bomb',
    overwrite(jpeg, jpeg.indexOf(bytes([0xff, 0xc0])) + 5, [255, 0, 255, 0]),
    'too_many_pixels',
    '210 million',
  ],
  ['a huge animation', overwrite(gif, 6, [0, 32, 0, 32]), 'too_many_pixels', '25 million'],
  [
    'a profile that inflates without end',
    inPng(png, pngChunk('iCCP', 'x\0\0', deflateSync(zeros(2 ** 25)))),
    'too_complex',
    '4 MiB',
  ],
  [
    'damaged pixels, at their offset in the original',
    inPng(overwrite(png, 60, 'oops'), pngChunk('tIME', zeros(7))),
    'malformed_file',
    'IDAT at byte 52',
  ],
])('%s is refused', (_, original, code, words) => {
  expect(cleanImage(original).refusal).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('an original may be twice the limit, and its result may not be over it', () => {
  const maxBytes = { image: jpeg.length };
  expect(expectCleaned(bytes(jpeg, zeros(jpeg.length)), { maxBytes }).content).toEqual(jpeg);
  expect(cleanImage(bytes(jpeg, zeros(jpeg.length + 1)), { maxBytes }).refusal.code).toBe(
    'file_too_large',
  );
  expect(cleanImage(jpeg, { maxBytes: { image: jpeg.length - 1 } }).refusal.code).toBe(
    'file_too_large',
  );
});
