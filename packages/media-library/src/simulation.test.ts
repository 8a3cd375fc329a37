import { expect, test, vi } from 'vitest';
import { openSimulation } from '../test/simulation/simulate.ts';

vi.mock('@buzz/media-transform', async (original) =>
  (await import('../test/simulation/previews.ts')).withRememberedPreviews(await original()),
);

test('no promise is broken in 200 interleavings', async () => {
  const { totals, violation, trace } = await (await openSimulation()).explore(200);
  expect(violation, trace?.join('\n')).toBeUndefined();
  expect(totals.crashes).toBeGreaterThan(50);
});

test('a seed always gives the same run', async () => {
  const traceOf = async (seed) =>
    (await (await openSimulation()).run(seed)).trace.join('\n').replace(/[0-9A-Z]{26}/g, 'ULID');
  for (const seed of [1, 2, 3]) expect(await traceOf(seed)).toBe(await traceOf(seed));
  expect(await traceOf(1)).not.toBe(await traceOf(2));
});
