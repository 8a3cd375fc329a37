import { hasSharedFolder, scratchFolder, sharedManifest, sharedPath } from '@buzz/test-support';
import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench, Measure } from '../comparison.ts';

const OURS = join(import.meta.dirname, '../load/clean-documents.js');

/** Of the command and its children, from their start. The shell's `times` prints theirs last. */
function cpuMilliseconds(command: string[]): number {
  const script = '"$@" >/dev/null 2>&1; echo $?; times';
  const { stdout } = spawnSync('sh', ['-c', script, 'sh', ...command], { encoding: 'utf8' });
  // mat2 ends with 255 if it has refused any file.
  if (!/^(?:0|255)\n/.test(stdout)) throw new Error(`${command[0]} failed: ${stdout}`);
  const figures = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return figures.reduce(
    (sum, [, minutes, seconds]) => sum + 60_000 * Number(minutes) + 1000 * Number(seconds),
    0,
  );
}

export async function cleanDocuments(bench: Bench): Promise<void> {
  if (!hasSharedFolder || spawnSync('mat2', ['--version']).error)
    return bench.skip('it needs ../shared and mat2');
  const folder = scratchFolder(bench.onDone);
  const paths = sharedManifest('documents').map(({ file = '' }) => {
    const copy = join(folder, file.replace('/', '-'));
    copyFileSync(sharedPath('documents', file), copy);
    return copy;
  });
  const cpuOf =
    (...command: string[]): Measure =>
    () =>
      Promise.resolve(cpuMilliseconds([...command, ...paths]));
  await bench.compare(
    {
      work: `Cleaning ${paths.length} documents, archives and recordings (CPU time)`,
      baseline: '`mat2`',
      unit: 'ms',
      target: 0.1,
    },
    cpuOf(process.execPath, OURS),
    cpuOf('mat2'),
  );
}
