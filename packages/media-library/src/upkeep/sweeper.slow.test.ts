import { TestProcess } from '@buzz/test-support';
import { expect, test } from 'vitest';

// The worst case: every key has a hash of its own, and is a slice of its page as from an XML parser.
const SCRIPT = `
  import { Sweeper } from '@buzz/media-library/upkeep';
  import { createHash } from 'node:crypto';
  const keyOf = (n) => {
    const hash = createHash('sha256').update(String(n)).digest('hex');
    return n % 2 ? hash + '.jpg' : '_meta/00000000-0000-4000-8000-000000000001/' + hash + '.json';
  };
  const list = () => async (token = '0') => {
    const end = Number(token) + 1000;
    const page = Array.from({ length: 1000 }, (_, n) => keyOf(end - n)).join(' '.repeat(300));
    const objects = page.split(/ +/).map((key) => ({ key, size: 3 }));
    return { objects, isTruncated: end < 1e6, nextToken: String(end) };
  };
  const sweeper = new Sweeper({ list }, { maxObjects: 1e6, timeoutSecs: 280 });
  await sweeper.sweep();
  console.log(JSON.stringify({ ...sweeper.snapshot, peakKiB: process.resourceUsage().maxRSS }));`;

test('a process that sweeps a million keys stays within 400 MB', async ({ annotate }) => {
  const sweep = new TestProcess(process.execPath, ['--input-type=module', '-e', SCRIPT], {
    cwd: import.meta.dirname,
  });
  expect(await sweep.exited, sweep.stderr).toBe(0);
  const { inventory, peakKiB } = JSON.parse(sweep.stdout);
  expect(inventory).toMatchObject({
    physical: { objects: 1_000_000, bytes: 3_000_000 },
    orphanBlobs: { hashes: 500_000 },
    orphanSidecars: 500_000,
  });
  const peakMb = Math.round((peakKiB * 1024) / 1e6);
  await annotate(`The peak was ${peakMb} MB.`);
  expect(peakMb).toBeLessThan(400);
});
