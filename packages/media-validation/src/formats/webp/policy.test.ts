import { fixture } from '@buzz/test-support';
import { test } from 'vitest';
import { bytes, expectOutcome, overwrite, u32le, zeros } from '../../../test/files.ts';

function chunk(type, ...payload) {
  const { length } = bytes(...payload);
  return bytes(type, u32le(length), ...payload, zeros(length % 2));
}
const riff = (...chunks) => chunk('RIFF', 'WEBP', ...chunks);
const u24 = (value) => u32le(value).subarray(0, 3);
const header = (flags, width = 64, height = 48) =>
  chunk('VP8X', u32le(flags), u24(width - 1), u24(height - 1));
const frame = (...chunks) => chunk('ANMF', zeros(6), u24(63), u24(47), zeros(4), ...chunks);
const animation = (...frames) => riff(header(0x02), chunk('ANIM', zeros(6)), ...frames);

const [LOSSY, LOSSLESS] = ['lossy.webp', 'lossless.webp'].map((name) => fixture(name).subarray(12));
const ALPHA = chunk('ALPH', [1, 2, 3]);

test.each([
  ['an extended still', riff(header(0x10), ALPHA, LOSSY), 'ok'],
  ['frames of both codings', animation(frame(ALPHA, LOSSY), frame(LOSSLESS)), 'ok'],
  ['the ICC flag alone', riff(header(0x20), LOSSY), 'metadata_forbidden WebP chunk VP8X'],
  ['the EXIF flag alone', riff(header(0x08), LOSSY), 'metadata_forbidden WebP chunk VP8X'],
  ['the XMP flag alone', riff(header(0x04), LOSSY), 'metadata_forbidden WebP chunk VP8X'],
  ['reserved bits', riff(header(0x100), LOSSY), 'unexpected_structure WebP chunk VP8X'],
  [
    'EXIF without its flag',
    riff(LOSSY, chunk('EXIF', 'hello')),
    'metadata_forbidden WebP chunk EXIF',
  ],
  [
    'XMP inside a frame',
    animation(frame(LOSSY, chunk('XMP ', 'hello'))),
    'metadata_forbidden WebP chunk XMP',
  ],
  [
    'two pictures in a frame',
    animation(frame(LOSSY, LOSSLESS)),
    'unexpected_structure WebP chunk VP8L',
  ],
  [
    'a frame in a frame',
    animation(frame(LOSSY, frame(LOSSY))),
    'unexpected_structure WebP chunk ANMF',
  ],
  [
    'a picture beside frames',
    animation(frame(LOSSY), LOSSY),
    'unexpected_structure WebP chunk VP8',
  ],
  [
    '10,001 frames',
    animation(Buffer.concat(Array(10_001).fill(frame(LOSSY)))),
    'too_complex WebP chunk ANMF',
  ],
  ['an empty frame', animation(frame()), 'malformed_file WebP chunk ANMF'],
  [
    'a frame outside the canvas',
    animation(overwrite(frame(LOSSY), 8, [1])),
    'malformed_file WebP chunk ANMF',
  ],
  [
    'a long ANIM',
    riff(header(0x02), chunk('ANIM', zeros(8)), frame(LOSSY)),
    'unexpected_structure WebP chunk ANIM',
  ],
  [
    'ANIM in a still',
    riff(header(0), chunk('ANIM', zeros(6)), LOSSY),
    'unexpected_structure WebP chunk ANIM',
  ],
  [
    'alpha that no decoder reads',
    riff(header(0x10), ALPHA, LOSSLESS),
    'unexpected_structure WebP chunk ALPH',
  ],
  ['alpha without its flag', riff(header(0), ALPHA, LOSSY), 'unexpected_structure WebP chunk ALPH'],
  [
    'raw alpha with bytes to spare',
    riff(header(0x10), chunk('ALPH', zeros(64 * 48 + 2)), LOSSY),
    'unexpected_structure WebP chunk ALPH',
  ],
  [
    'data in padding',
    riff(header(0x10), overwrite(ALPHA, 11, '!'), LOSSY),
    'unexpected_structure WebP chunk ALPH',
  ],
  [
    'a small canvas over a large picture',
    riff(header(0, 1, 1), LOSSY),
    'malformed_file WebP chunk VP8',
  ],
  [
    'a pixel bomb',
    riff(overwrite(LOSSLESS, 9, u32le(0x0fffffff))),
    'too_many_pixels WebP chunk VP8L',
  ],
  ['unreadable dimensions', riff(chunk('VP8 ', zeros(12))), 'malformed_file WebP chunk VP8'],
  ['a trailer', bytes(riff(LOSSY), 'hi'), 'metadata_forbidden data'],
])('%s', (_, file, expected) => expectOutcome(file, expected));
