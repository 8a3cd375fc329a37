import { expect, test, vi } from 'vitest';
import { SABOTAGE } from '../test/simulation/sabotage.ts';
import { openSimulation } from '../test/simulation/simulate.ts';

vi.mock('@buzz/media-transform', async (original) =>
  (await import('../test/simulation/previews.ts')).withRememberedPreviews(await original()),
);

const SEEDS = Number(process.env.SIMULATION_SEEDS ?? 3000);
const first = Number(process.env.SIMULATION_FIRST_SEED ?? 0);

test(`no promise is broken in ${SEEDS} interleavings`, async ({ annotate }) => {
  const { totals, seed, violation, trace } = await (
    await openSimulation()
  ).explore(SEEDS, { first });
  expect(violation, `Seed ${seed}:\n${trace?.join('\n')}`).toBeUndefined();
  expect(totals.crashes).toBeGreaterThan(SEEDS / 4);
  await annotate(JSON.stringify(totals));
}, 0);

test.for(SABOTAGE)('it is caught if %s', async ([, wrap, expected], { annotate }) => {
  const { violation, seed } = await (
    await openSimulation(wrap)
  ).explore(20_000, { sought: expected });
  expect(violation).toBe(expected);
  await annotate(`Seed ${seed} caught it.`);
});
