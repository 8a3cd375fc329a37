import { validateImage } from '@buzz/media-validation';
import { cleanImage } from '@buzz/media-validation/clean';
import { hasProgram, hasSharedFolder, sharedPath } from '@buzz/test-support';
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { timedRuns, type Bench, type Measure } from '../comparison.ts';

/** One pass takes so little time that a single garbage collection would decide it. */
const PASSES = 10;

/** One exiftool for all rounds. Its copies go to a pipe, so that it pays for no disk. */
function startExiftool({ onDone }: Bench): (paths: string[]) => Promise<void> {
  const child = spawn('exiftool', ['-stay_open', 'True', '-@', '-'], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onDone(() => child.stdin.end('-stay_open\nFalse\n'));
  const strip = (path: string): Promise<void> =>
    new Promise((resolve) => {
      const onData = (chunk: Buffer): void => {
        if (!chunk.subarray(-8).equals(Buffer.from('{ready}\n'))) return;
        child.stdout.off('data', onData);
        resolve();
      };
      child.stdout.on('data', onData);
      child.stdin.write(`-all=\n-o\n-\n${path}\n-execute\n`);
    });
  return async (paths) => {
    for (const path of paths) await strip(path);
  };
}

export async function checkCorpus(bench: Bench): Promise<void> {
  if (!hasSharedFolder || !hasProgram('exiftool'))
    return bench.skip('it needs ../shared and exiftool');
  const all = readdirSync(sharedPath('corpus', 'jpeg')).map((name) =>
    sharedPath('corpus', 'jpeg', name),
  );
  const lossless = all.filter((path) => cleanImage(readFileSync(path)).status === 'cleaned');
  const exiftool = startExiftool(bench);

  for (const [verb, paths, handle] of [
    ['Validating', all, validateImage],
    ['Losslessly cleaning', lossless, (file: Uint8Array) => cleanImage(file, { takesInput: true })],
  ] as const) {
    const perSecond =
      (work: () => unknown): Measure =>
      async () =>
        (1000 * paths.length) / (await timedRuns(PASSES, work));
    await bench.compare(
      {
        work: `${verb} ${paths.length} corpus JPEGs`,
        baseline: '`exiftool -stay_open -all=`',
        unit: 'per second',
        target: 3,
      },
      perSecond(() => paths.forEach((path) => handle(readFileSync(path)))),
      perSecond(() => exiftool(paths)),
    );
  }
}
