import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { bytes, overwrite } from '../../../test/files.ts';
import { iccProfile, inJpeg, jpegSegment } from '../../../test/pictures.ts';
import { cleanImage } from '../../clean/index.ts';

const [photo, progressive] = ['photo.jpg', 'progressive.jpg'].map(fixture);
const COMMENT = jpegSegment(0xfe, 'a secret');
const P3 = jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x01', await iccProfile('p3'));
const hidingSecrets = bytes(inJpeg(photo, COMMENT), 'a secret');

test.each([
  ['nothing to remove', photo],
  ['a comment and a trailer', hidingSecrets],
  ['several scans', inJpeg(progressive, COMMENT)],
  ['a profile', inJpeg(photo, P3)],
  ['an orientation', fixture('refused/phone.jpg')],
  ['no end', inJpeg(photo, COMMENT).subarray(0, -2)],
  ['no width', inJpeg(overwrite(photo, photo.indexOf(bytes([0xff, 0xc0])) + 7, [0, 0]), COMMENT)],
])('takesInput changes no result for a JPEG with %s', (_, file) => {
  const [kept, taken] = [new Uint8Array(file), new Uint8Array(file)];
  expect(cleanImage(taken, { takesInput: true })).toEqual(cleanImage(kept));
  expect(kept, 'the default leaves its input alone').toEqual(new Uint8Array(file));
});

test('a JPEG cleaned in place shares a buffer that holds nothing removed, and spares its neighbours', () => {
  const memory = new Uint8Array(bytes('left', hidingSecrets, 'right'));
  const { content } = cleanImage(memory.subarray(4, -5), { takesInput: true });
  expect(content.buffer).toBe(memory.buffer);
  const [before, after] = Buffer.from(memory).toString('latin1').split(photo.toString('latin1'));
  expect(`${before}${after}`).toMatch(/^left\0+right$/);
});
