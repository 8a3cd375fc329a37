import { expect, test } from 'vitest';
import { whatRose } from './flatness.ts';

const STEADY = { heapMib: 40, residentMib: 200, descriptors: 21, temporaryFiles: 0 };
const series = (change) =>
  Array.from({ length: 12 }, (_, round) => ({ ...STEADY, ...change(round) }));

test('work under way is not a leak', () => {
  expect(whatRose(series((round) => (round % 3 === 2 ? { descriptors: 30 } : {})))).toEqual([]);
});

test.each([
  ['heapMib', 2],
  ['residentMib', 10],
  ['descriptors', 1],
  ['temporaryFiles', 1],
])('%s that rises by %i each round is one', (figure, step) => {
  const samples = series((round) => ({ [figure]: STEADY[figure] + round * step }));
  expect(whatRose(samples)).toEqual([expect.stringContaining(`${figure} rose`)]);
});
