import { expect, test } from 'vitest';
import { readProbe } from './probe.ts';

// A tag's name can put any line into the log.
test.each([
  ['00:01:02.50', 62.5],
  ['00:00:1.2.3', 1.2],
  ['00:00:.', undefined],
])('the duration %s is read as %s', (clock, seconds) => {
  expect(readProbe(`Input #0, wav\n  Duration: ${clock}, start: 0\n`).seconds).toBe(seconds);
});
