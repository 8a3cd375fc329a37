import { repositoryRoot, TestProcess } from '@buzz/test-support';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SABOTAGE } from '../test/simulation/sabotage.ts';

const SEEDS = 3000;

async function simulate(...args) {
  const command = join(repositoryRoot, 'tools/fuzz/dist/simulate.js');
  const simulation = new TestProcess(process.execPath, [command, ...args]);
  expect(await simulation.exited, simulation.stdout + simulation.stderr).toBe(0);
  return simulation.stdout;
}

test.concurrent(`no promise is broken in ${SEEDS} interleavings`, async () => {
  const totals = JSON.parse(await simulate('--seeds', String(SEEDS)));
  expect(totals).toMatchObject({ seeds: SEEDS, broken: 0 });
  expect(Math.min(totals.crashes, totals.powerLosses)).toBeGreaterThan(SEEDS / 4);
});

test.concurrent('each fault that is put in on purpose is caught', async () => {
  expect((await simulate('--sabotage')).match(/catches it/g)).toHaveLength(SABOTAGE.length);
});
