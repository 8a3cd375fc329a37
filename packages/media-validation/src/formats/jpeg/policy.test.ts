import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { validateImage } from '../../index.ts';
import { bytes, expectOutcome, overwrite, splice, zeros } from '../../../test/files.ts';

const photo = fixture('photo.jpg');
const segment = (marker, ...payload) => {
  const length = bytes(...payload).length + 2;
  return bytes([0xff, marker, length >> 8, length], ...payload);
};
const first = (...parts) => splice(photo, 2, 0, ...parts);
const last = (...parts) => splice(photo, photo.length - 2, 0, ...parts);
const frameAt = photo.indexOf(bytes([0xff, 0xc0]));
const sized = (width, height) =>
  overwrite(photo, frameAt + 5, [height >> 8, height, width >> 8, width]);

const JFIF = segment(0xe0, 'JFIF\0', [1, 1, 0, 0, 1, 0, 1, 0, 0]);
const ADOBE = segment(0xee, 'Adobe', zeros(7));
const SCAN = segment(0xda, [1, 1, 0, 0, 63, 0]);

test.each([
  ['JFIF and Adobe', first(JFIF, ADOBE), 'ok'],
  ['fill bytes before markers', first([0xff, 0xff], JFIF, [0xff]), 'ok'],
  ['stuffing and restarts in a scan', last([0xff, 0, 0xff, 0xd3, 7]), 'ok'],
  [
    'a JFIF thumbnail',
    first(segment(0xe0, 'JFIF\0', zeros(7), [1, 1], 'rgb')),
    'metadata_forbidden JPEG segment APP0',
  ],
  [
    'a JFXX extension',
    first(segment(0xe0, 'JFXX\0', zeros(9))),
    'metadata_forbidden JPEG segment APP0',
  ],
  ['two JFIF segments', first(JFIF, JFIF), 'unexpected_structure JPEG segment APP0'],
  ['JFIF after the scan', last(JFIF), 'unexpected_structure JPEG segment APP0'],
  [
    'a long Adobe segment',
    first(segment(0xee, 'Adobe', zeros(8))),
    'unexpected_structure JPEG segment APP14',
  ],
  ['a comment after the scan', last(segment(0xfe, 'hello')), 'metadata_forbidden JPEG segment COM'],
  ['a reserved marker', first(segment(0xf1, 'hello')), 'unexpected_structure JPEG segment FFF1'],
  [
    'a long restart interval',
    first(segment(0xdd, 'hello')),
    'unexpected_structure JPEG segment DRI',
  ],
  [
    'bytes after a table',
    first(segment(0xdb, zeros(65), 'hello')),
    'malformed_file JPEG segment DQT',
  ],
  ['bytes between segments', first(JFIF, 'hello'), 'malformed_file JPEG data'],
  [
    'a second frame',
    first(segment(0xc2, [8, 0, 1, 0, 1, 1, 1, 0x11, 0])),
    'unexpected_structure JPEG segment SOF0',
  ],
  [
    'arithmetic coding',
    overwrite(photo, frameAt + 1, [0xc9]),
    'unsupported_codec JPEG segment SOF9',
  ],
  ['12-bit samples', overwrite(photo, frameAt + 4, [12]), 'unsupported_codec JPEG segment SOF0'],
  ['a trailer', bytes(photo, 'hello'), 'metadata_forbidden data'],
  ['no picture', bytes([0xff, 0xd8, 0xff, 0xd9]), 'malformed_file JPEG data'],
  ['no height', sized(800, 0), 'malformed_file JPEG segment SOF0'],
  ['65 million pixels', sized(10_000, 6500), 'ok'],
  ['one row more', sized(10_000, 6501), 'too_many_pixels JPEG segment SOF0'],
  [
    'half a megabyte of tables',
    first(...Array(8).fill(segment(0xc4, zeros(17 * 3800)))),
    'too_complex JPEG segment DHT',
  ],
  ['101 scans', last(...Array(100).fill(SCAN)), 'too_complex JPEG segment SOS'],
])('%s', (_, file, expected) => expectOutcome(file, expected));

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15])('APP%i', (n) =>
  expectOutcome(first(segment(0xe0 + n, 'hello')), `metadata_forbidden JPEG segment APP${n}`),
);

test('every reason is given, with its place and its problem', () => {
  const { refusals } = validateImage(bytes(first(segment(0xe1, 'Exif'), segment(0xfe)), '!'));
  expect(refusals.map(({ offset }) => offset)).toEqual([2, 10, photo.length + 12]);
  expect(refusals[0].message).toMatch(/^The JPEG segment APP1 at byte 2 can hold metadata\.$/);
});

test('the list of reasons ends at 100', () => {
  expect(validateImage(first(...Array(500).fill(segment(0xfe)))).refusals).toHaveLength(100);
});

test('a scan ends at its marker wherever that falls in a word', () => {
  for (let length = 0; length < 20; length++) {
    const scan = Buffer.alloc(length, 0xfe);
    const file = bytes(photo.subarray(0, -2), scan, [0xff, 0xd9], 'after');
    expect(validateImage(file).refusals).toMatchObject([{ offset: photo.length + length }]);
  }
});
