import { expect, test, vi } from 'vitest';
import { openSimulation } from '../test/simulation/simulate.ts';

vi.mock('@buzz/media-transform', async (original) => {
  const { remembered } = await import('../test/simulation/previews.ts');
  const transform = await original();
  return { ...transform, makePreview: remembered(transform.makePreview) };
});

test('no promise is broken in 200 interleavings', async () => {
  const { run } = await openSimulation();
  let crashes = 0;
  for (let seed = 0; seed < 200; seed += 1) {
    const { violations, trace, counts } = await run(seed);
    expect(violations, trace.join('\n')).toEqual([]);
    crashes += counts.crashes;
  }
  expect(crashes).toBeGreaterThan(50);
});

test.for([
  ['an erasure races with a collector, and the power fails', 178_094],
  ['an upload ends during an erasure, whose server crashes', 349_414],
  ['a delete overtakes an upload, and the file is sent again over quota', 711_951],
  ['the same, with an agent', 731_547],
  ['a loss of power brings back an entry, and its file is sent again over quota', 744_425],
])('no promise is broken when %s', async ([, seed]) => {
  const { violations, trace } = await (await openSimulation()).run(seed);
  expect(violations, trace.join('\n')).toEqual([]);
});

test('a seed always gives the same run, whatever ran before it', async () => {
  const { run } = await openSimulation();
  const traceOf = async (seed) =>
    (await run(seed)).trace
      .join('\n')
      .replace(/[0-9A-Z]{26}|[0-9a-f]{64}(?=\.(\d+\.)?json)/g, 'RANDOM');
  for (const seed of [1, 2, 3]) expect(await traceOf(seed)).toBe(await traceOf(seed));
  expect(await traceOf(1)).not.toBe(await traceOf(2));
});
