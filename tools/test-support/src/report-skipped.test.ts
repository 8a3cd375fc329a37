import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryRoot } from './paths.ts';
import { PROGRAMS } from './peers.ts';
import { TestProcess } from './processes.ts';

test('a run without the outside programs names each skipped suite once', async () => {
  const vitest = join(repositoryRoot, 'node_modules/vitest/vitest.mjs');
  const args = [vitest, 'run', '--project', 'quick', 'bench/src/comparison'];
  const run = new TestProcess(process.execPath, args, { cwd: repositoryRoot, env: { PATH: '' } });
  expect(await run.exited, run.stderr).toBe(0);
  const named = [...run.stdout.matchAll(/on PATH: (.*)\.$/gm)].map(([, suites]) => suites);
  expect(named).toEqual([...new Set(Object.values(PROGRAMS))]);
});
