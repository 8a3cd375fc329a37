import { TestProcess } from '@buzz/test-support';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test('each document bomb is refused within a second of CPU, with a heap of 256 MiB', async () => {
  const script = join(import.meta.dirname, '../../dist/bombs/clean-documents.js');
  const cleaner = new TestProcess(process.execPath, ['--max-old-space-size=256', script]);
  expect(await cleaner.exited, cleaner.stderr).toBe(0);
  const { results, peakResidentMib } = JSON.parse(cleaner.stdout);
  expect(results.length).toBeGreaterThan(30);
  expect(results.filter(({ code, cpuSecs }) => code !== 'too_complex' || cpuSecs >= 1)).toEqual([]);
  expect(peakResidentMib).toBeLessThan(640);
});
