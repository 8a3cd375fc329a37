import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../server/watched-server.ts';
import { OVERLAP, soak } from './soak.ts';

test.skipIf(process.platform !== 'linux')('a short soak leaves the server flat', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { problems, visits } = await soak(server, 12);
  expect(problems).toEqual([]);
  expect(visits['vanishing sender']).toBeGreaterThan(OVERLAP);
});
