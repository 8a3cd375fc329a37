import { expect, test, vi } from 'vitest';
import { SABOTAGE } from '../test/simulation/sabotage.ts';
import { openSimulation } from '../test/simulation/simulate.ts';

vi.mock('@buzz/media-transform', async (original) =>
  (await import('../test/simulation/previews.ts')).withRememberedPreviews(await original()),
);

const SEEDS = 10_000;

test('no promise is broken in 10,000 interleavings', async ({ annotate }) => {
  const { totals, violation, trace } = await (await openSimulation()).explore(SEEDS);
  expect(violation, trace?.join('\n')).toBeUndefined();
  expect(totals.crashes).toBeGreaterThan(SEEDS / 4);
  await annotate(JSON.stringify(totals));
}, 900_000);

test.for(SABOTAGE)('it is caught if %s', async ([, wrap, expected], { annotate }) => {
  const { violation, seed } = await (await openSimulation(wrap)).explore(SEEDS, expected);
  expect(violation).toBe(expected);
  await annotate(`Seed ${seed} caught it.`);
});
