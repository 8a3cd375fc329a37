import { afterAll, expect, test } from 'vitest';
import { Fuzzer } from './run/fuzzer.ts';

const fuzzer = new Fuzzer();
afterAll(() => fuzzer.close());

// With an outcome that only a case that got deep can have.
test.each([
  ['jpeg', 200, 'cleaned'],
  ['png', 200, 'cleaned'],
  ['webp', 200, 'cleaned'],
  ['gif', 200, 'cleaned'],
  ['mp4', 80, 'cleaned'],
  ['heif', 100, 'stripped'],
  ['tiff', 100, 'stripped'],
  ['bmp', 100, 'stripped'],
  ['gainMap', 100, 'cleaned'],
  ['mp3', 100, 'cleaned'],
  ['ogg', 100, 'cleaned'],
  ['webm', 100, 'cleaned'],
  ['flac', 100, 'cleaned'],
  ['wav', 100, 'cleaned'],
  ['pdf', 40, 'cleaned'],
  ['office', 15, 'cleaned'],
  ['opendocument', 15, 'cleaned'],
  ['epub', 15, 'cleaned'],
  ['archive', 60, 'cleaned'],
  ['svg', 40, 'cleaned'],
  ['sniffing', 100, 'forbidden_type'],
  ['exif', 300, 'no location'],
  ['icc', 100, 'needs_codec'],
  ['xmp', 300, 'no location'],
  ['token', 300, 'token_wrong_server'],
  ['report', 300, 'accepted'],
  ['host', 1000, 'accepted'],
  ['uri', 1000, 'accepted'],
  ['message', 1000, 'payload'],
  ['frames', 500, 'OK'],
  ['key', 1000, 'sidecar'],
])('%s survives %i cases, and some end as %s', async (target, count, deep) => {
  const { faults, outcomes } = await fuzzer.run({ target, seed: 1, from: 0, count });
  expect(faults).toEqual([]);
  expect(outcomes[deep]).toBeGreaterThan(0);
});

test.each([
  ['a PDF object that is only a reference to a page', 'pdf', 1581, 'cleaned'],
  ['a relationship inside another', 'office', 997, 'malformed_file'],
  ['a relationship without an id', 'office', 1146, 'malformed_file'],
  ['a tag that opens within a tag', 'svg', 1344, 'malformed_file'],
])('%s is no fault', async (_, target, from, outcome) => {
  const tally = await fuzzer.run({ target, seed: 1, from, count: 1 });
  expect(tally).toMatchObject({ faults: [], outcomes: { [outcome]: 1 } });
});
