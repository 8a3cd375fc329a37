import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MIB } from './limits.ts';
import { replayed } from './sources.ts';

const WHOLE = Buffer.alloc(6 * MIB, 'a pattern of 23 letters');

function counted() {
  const count = { pieces: 0 };
  const source = replayed(WHOLE.length, async function* () {
    for (let at = 0; at < WHOLE.length; at += MIB / 4, count.pieces++)
      yield WHOLE.subarray(at, at + MIB / 4);
  });
  return { count, source };
}

test('a stream gives the right bytes for any reads, even at once', async () => {
  const reads = fc.array(fc.tuple(fc.nat(7 * MIB), fc.nat(MIB / 2)), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(reads, async (ranges) => {
      const { source } = counted();
      const pieces = await Promise.all(ranges.map(([at, length]) => source.read(at, length)));
      ranges.forEach(([at, length], index) =>
        expect(WHOLE.subarray(at, at + length).equals(pieces[index])).toBe(true),
      );
    }),
    { numRuns: 30 },
  );
});

test('two passes that take turns unpack the stream twice, and no more', async () => {
  const { count, source } = counted();
  for (let at = 0; at < 3 * MIB; at += 4096) {
    await source.read(3 * MIB + at, 4096);
    await source.read(at, 4096);
  }
  expect(count.pieces).toBeLessThanOrEqual(2 * 24);
});
