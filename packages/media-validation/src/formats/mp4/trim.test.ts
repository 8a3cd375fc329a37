import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SampleList } from './read/sample-list.ts';
import { newSample } from './read/samples.ts';
import { NORMAL_RATE } from './read/timeline.ts';
import { trim } from './trim.ts';

const FRAME = 40;

/** Each group is a key frame and pairs of frames that are decoded in the opposite order to their showing. */
function timelineOf(groups, lag, edits, kind = 'picture') {
  const samples = new SampleList();
  const add = (delay, isSync) =>
    samples.push({
      ...newSample(samples.length, 1, FRAME, 1),
      delay: (delay + lag) * FRAME,
      isSync,
    });
  for (const pairs of groups) {
    add(0, true);
    for (let pair = 0; pair < pairs; pair += 1) [1, -1].forEach((delay) => add(delay, false));
  }
  return {
    track: { kind },
    ticksPerSecond: 1000,
    movieTicksPerSecond: 1000,
    samples,
    edits: edits.map(([mediaTime, duration]) => ({ mediaTime, duration, rate: NORMAL_RATE })),
  };
}

/** A frame's offset serves as its name. */
function framesOf({ samples }) {
  const frames = [];
  samples.forEach(({ offset, isSync }, _, time) => frames.push({ name: offset, isSync, time }));
  return frames;
}

/** For each edit, the frames that it shows, and when. */
const playbackOf = (timeline) =>
  timeline.edits.map(({ mediaTime, duration }) =>
    framesOf(timeline)
      .filter(({ time }) => time >= mediaTime && time < mediaTime + duration)
      .map(({ name, time }) => ({ name, time: time - mediaTime })),
  );

const trims = fc
  .tuple(fc.array(fc.nat(5), { minLength: 1, maxLength: 8 }), fc.nat(1))
  .chain(([groups, lag]) => {
    const frames = groups.reduce((sum, pairs) => sum + 1 + 2 * pairs, 0);
    const edit = fc
      .tuple(fc.nat((frames - 1) * FRAME), fc.integer({ min: FRAME, max: 12 * FRAME }))
      .map(([start, length]) => [start + lag * FRAME, length]);
    return fc.tuple(
      fc.constant(groups),
      fc.constant(lag),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
    );
  });

test('the same frames show at the same times, and only what they are decoded from stays', () => {
  fc.assert(
    fc.property(trims, (recipe) => {
      const original = timelineOf(...recipe);
      const trimmed = trim(timelineOf(...recipe));
      expect(playbackOf(trimmed)).toEqual(playbackOf(original));

      const frames = framesOf(original);
      const needed = new Set();
      for (const { name } of playbackOf(original).flat()) {
        const keyFrame = frames.findLastIndex(({ isSync }, at) => isSync && at <= name);
        for (let at = keyFrame; at <= name; at += 1) needed.add(at);
      }
      const kept = framesOf(trimmed).map(({ name }) => name);
      expect(kept).toEqual([...needed].sort((a, b) => a - b));
      expect(trimmed.edits.every(({ mediaTime }) => mediaTime >= 0)).toBe(true);

      const once = framesOf(trimmed);
      expect(framesOf(trim(trimmed))).toEqual(once);
    }),
    { numRuns: 500 },
  );
});

test('it says how much is hidden and cannot go', () => {
  const { hiddenSecs, isCut, samples } = trim(timelineOf([5, 5, 5], 0, [[18 * FRAME, 15 * FRAME]]));
  expect([samples.length, hiddenSecs, isCut]).toEqual([22, 0.28, true]);
});

test('a still frame that began before the edit stays', () => {
  const timeline = timelineOf([0, 0, 0], 0, [[1000, 5000]]);
  timeline.samples.set(1, { ...timeline.samples.at(1), duration: 3000 });
  const trimmed = trim(timeline);
  expect(framesOf(trimmed).map(({ name }) => name)).toEqual([1, 2]);
  expect(trimmed.hiddenSecs).toBe(0);
});

test('sound keeps what a decoder needs to settle, and one frame after its end', () => {
  const { samples, edits } = trim(timelineOf(Array(100).fill(0), 0, [[2000, 400]], 'sound'));
  expect([samples.at(0).offset, samples.length, edits[0].mediaTime]).toEqual([46, 15, 160]);
});
