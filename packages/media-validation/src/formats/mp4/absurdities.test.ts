import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { box, editBoxes, replaceBox } from '../../../test/boxes.ts';
import { bytes, overwrite, u32, zeros } from '../../../test/files.ts';
import { clean, expectCleaned } from '../../../test/videos.ts';

const { content: video } = await expectCleaned(fixture('video.mp4'));

/** The video with a fragment after it, whose samples each have no bytes and last one tick. */
function withFragment(movie, samples, decodeTime = []) {
  const extension = box('mvex', box('trex', u32(0, 1, 1, 1, 0, 0)));
  const start = decodeTime.length > 0 ? [box('tfdt', u32(1 << 24, ...decodeTime))] : [];
  return bytes(
    replaceBox(movie, 'mvhd', (payload) => bytes(box('mvhd', payload), extension)),
    box('moof', box('traf', box('tfhd', u32(0x20000, 1)), ...start, box('trun', u32(0, samples)))),
  );
}

const withEdit = (...fields) =>
  replaceBox(video, 'elst', () => box('elst', u32(1 << 24, 1, ...fields, 0x10000)));

const withFineClock = editBoxes(video, (type, payload) =>
  type === 'mdhd' ? box(type, overwrite(payload, 12, u32(2 ** 31))) : undefined,
);

test.each([
  ['in a fragment', withFragment(video, 900_000)],
  ['in a table', replaceBox(video, 'stsz', () => box('stsz', zeros(4), u32(1, 900_000)))],
])('more samples than the file has bytes, %s', async (_, file) => {
  expect((await clean(file)).refusal.message).toMatch(/more samples than the file has bytes/);
});

test.each([
  ['an edit that lasts 2^62 ticks', withEdit(2 ** 30, 1, 0, 0)],
  ['an edit that starts after 2^62 ticks', withEdit(0, 1000, 2 ** 30, 1)],
  ['a gap of 2^33 ticks before a fragment', withFragment(withFineClock, 1, [2, 0])],
])('%s is refused, and not written as another time', async (_, file) => {
  expect((await clean(file)).refusal.message).toMatch(/has an impossible time/);
});
