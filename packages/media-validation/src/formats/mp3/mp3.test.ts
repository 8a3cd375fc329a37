import { expect, test } from 'vitest';
import { bytes, zeros } from '../../../test/files.ts';
import { clean } from '../../clean/clean.ts';

const FRAME = bytes('\xff\xe3\x48\xc4', zeros(284));
const TAG = bytes('ID3\x04\0\0\0\0\0\x0cTPE1\0\0\0\x02\0\0\x03A');

test.each([1, 2, 3])('a recording of %i frames is still sound without its tag', async (count) => {
  const result = await clean(bytes(TAG, ...Array.from({ length: count }, () => FRAME)));
  expect(result).toMatchObject({ status: 'cleaned', file: { kind: 'audio', ext: 'mp3' } });
});

test('a scrap of sound is refused, and not cut down to an attachment', async () => {
  const result = await clean(bytes('\xff\xff\xff\xfe\x14\0\0\x08\0', 'a'.repeat(25)));
  expect(result).toMatchObject({ status: 'refused', refusal: { code: 'malformed_file' } });
});
