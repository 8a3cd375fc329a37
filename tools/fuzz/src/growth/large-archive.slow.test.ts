import { hasProgram, scratchFolder } from '@buzz/test-support';
import { locatedPhoto } from '@buzz/test-support/documents';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MIB } from '../usage.ts';

const SCRIPT = join(import.meta.dirname, '../../dist/growth/large-archive.js');

/** Noise without the byte that starts a marker lengthens the scan. */
function photoOf(size) {
  const noise = createHash('shake128', { outputLength: size })
    .digest()
    .map((byte) => byte % 255);
  return Buffer.concat([locatedPhoto().subarray(0, -2), noise, locatedPhoto().subarray(-2)]);
}

test.skipIf(!hasProgram('unzip')).each([
  ['a ZIP of 1 GiB', 128, 'zip -q0 in.zip *.jpg; mv in.zip in', 'unzip -p out'],
  // Large enough that the result is not held in memory, but packed again as it is read.
  ['a tar.gz', 16, 'tar ch --hard-dereference *.jpg | gzip -1 > in', 'tar xzOf out'],
])('%s is streamed', (_, count, pack, unpack) => {
  const folder = scratchFolder(onTestFinished);
  const shell = (command) =>
    execFileSync('bash', ['-eo', 'pipefail', '-c', command], { cwd: folder, encoding: 'utf8' });
  const run = (from, to) =>
    JSON.parse(
      execFileSync(process.execPath, ['--max-old-space-size=256', SCRIPT, from, to], {
        cwd: folder,
      }),
    );
  writeFileSync(join(folder, 'photo'), photoOf(8 * MIB));
  shell(`for n in $(seq ${count}); do ln -s photo $n.jpg; done; ${pack}`);

  const { removed, peakResidentMib } = run('in', 'out');
  expect(removed).toContain('location');
  expect(peakResidentMib).toBeLessThan(640);
  run('photo', 'bare');
  expect(shell(`${unpack} | cksum`)).toBe(
    shell(`for n in $(seq ${count}); do cat bare; done | cksum`),
  );
});
