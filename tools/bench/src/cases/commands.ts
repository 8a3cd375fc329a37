// Whole processes, by the CPU time that the system charges them.
import { hasProgram, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench, Measure } from '../comparison.ts';
import { makePhoto } from '../samples.ts';

const ALBUM_SIZE = 1000;

/** Not `cp`, which can copy without reading. */
const BARE_COPY = `fs.mkdirSync('out');
for (const name of fs.readdirSync('album'))
  fs.writeFileSync('out/' + name, fs.readFileSync('album/' + name), { flush: true });`;

const { bin } = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8')) as {
  bin: Record<string, string>;
};

export const commandOf = (name: string): string[] => [
  process.execPath,
  join(repositoryRoot, bin[name] ?? ''),
];

/** The child gets an empty environment, since Node reads certificates at its start if told of any. */
export async function cpuMsOf(command: string[], cwd?: string): Promise<number> {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1';
  const shell = new TestProcess('bash', ['--norc', '-c', script, 'bash', ...command], { cwd });
  if ((await shell.exited) !== 0) throw new Error(`${command.join(' ')} failed.`);
  const [user = NaN, system = NaN] = shell.stderr.split(' ').map(Number);
  return 1000 * (user + system);
}

export async function startCommands(bench: Bench): Promise<void> {
  for (const name of Object.keys(bin)) {
    await bench.compare(
      { work: `\`${name} --help\`, CPU time`, baseline: '`node -e 0`', unit: 'ms', target: 2 },
      () => cpuMsOf([...commandOf(name), '--help']),
      () => cpuMsOf([process.execPath, '-e', '0']),
    );
  }
}

export async function cleanByCommand(bench: Bench): Promise<void> {
  if (!hasProgram('exiftool')) return bench.skip('it needs exiftool');
  const folder = scratchFolder(bench.onDone);
  writeFileSync(join(folder, 'photo.jpg'), await makePhoto({ isTurnedP3: true }));
  mkdirSync(join(folder, 'album'));
  for (let number = 0; number < ALBUM_SIZE; number++)
    linkSync(join(folder, 'photo.jpg'), join(folder, 'album', `${number}.jpg`));
  const writing =
    (command: string[]): Measure =>
    () =>
      cpuMsOf(command, folder).finally(() => rmSync(join(folder, 'out'), { recursive: true }));

  const ours = (input: string): Measure =>
    writing([...commandOf('buzz-media'), 'clean', '--out', 'out', input]);
  const exiftool = (input: string): Measure => writing(['exiftool', '-all=', '-o', 'out/', input]);
  const baseline = '`exiftool -all=`';

  const one = '`buzz-media clean` of a 12 MP photo, CPU time';
  await bench.compare(
    { work: one, baseline, unit: 'ms', target: 1 },
    ours('photo.jpg'),
    exiftool('photo.jpg'),
  );
  // exiftool neither checks a picture's data nor syncs its copy, so it costs about as much as the bare copy.
  const all = `The same, ${ALBUM_SIZE.toLocaleString('en')} photos`;
  await bench.compare(
    { work: all, baseline, unit: 'ms', target: 0.5 },
    ours('album'),
    exiftool('album'),
  );
  await bench.compare(
    { work: all, baseline: 'Reading, writing and syncing, in Node', unit: 'ms' },
    ours('album'),
    writing([process.execPath, '-e', BARE_COPY]),
  );
}
