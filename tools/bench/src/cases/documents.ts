import { hasSharedFolder, scratchFolder, sharedManifest, sharedPath } from '@buzz/test-support';
import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench, Measure } from '../comparison.ts';
import { cleanCopies } from '../load/clean-documents.ts';

const MODULE = new URL('../load/clean-documents.js', import.meta.url);
const SCRIPT = `await (await import(${JSON.stringify(MODULE)})).cleanCopies(process.argv.slice(1))`;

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
  const work = `Cleaning ${paths.length} documents, archives and recordings`;
  const cpuOf = (...command: string[]): number => cpuMilliseconds([...command, ...paths]);

  const inThisProcess: Measure = async () => {
    const before = process.cpuUsage();
    await cleanCopies(paths);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  await bench.compare(
    {
      work: `${work} in a running process (CPU time)`,
      baseline: '`mat2`, less its start',
      unit: 'ms',
      target: 0.1,
    },
    inThisProcess,
    () => Promise.resolve(cpuOf('mat2') - cpuMilliseconds(['mat2', '--version'])),
  );
  await bench.compare(
    { work: `${work} in a new process (CPU time)`, baseline: '`mat2`', unit: 'ms' },
    () => Promise.resolve(cpuOf(process.execPath, '--input-type=module', '--eval', SCRIPT)),
    () => Promise.resolve(cpuOf('mat2')),
  );
}
