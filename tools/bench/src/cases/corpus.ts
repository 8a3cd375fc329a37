import { validateImage } from '@buzz/media-validation';
import { cleanImage } from '@buzz/media-validation/clean';
import { hasProgram, hasSharedFolder, scratchFolder, sharedPath } from '@buzz/test-support';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { timedRuns, type Bench, type Measure } from '../comparison.ts';

/** One pass takes so little time that a single garbage collection would decide it. */
const PASSES = 10;

const READY = Buffer.from('{ready}\n');

/** One exiftool for all rounds. Its copies go to a socket that is read into one buffer, so that it pays for no disk. */
async function startExiftool({ onDone }: Bench): Promise<(paths: string[]) => Promise<void>> {
  const path = join(scratchFolder(onDone), 'socket');
  const server = createServer({ pauseOnConnect: true }).listen(path);
  const buffer = Buffer.alloc(1 << 20);
  let onReady = (): void => {};
  const callback = (length: number): boolean => {
    if (buffer.subarray(0, length).subarray(-READY.length).equals(READY)) onReady();
    return true;
  };
  const copies = connect({ path, onread: { buffer, callback } });
  const [output] = (await once(server, 'connection')) as [Socket];
  const child = spawn('exiftool', ['-stay_open', 'True', '-@', '-'], {
    stdio: ['pipe', output, 'ignore'],
  });
  onDone(() => {
    child.stdin.end('-stay_open\nFalse\n');
    copies.destroy();
    output.destroy();
    server.close();
  });
  return async (paths) => {
    for (const file of paths) {
      child.stdin.write(`-all=\n-o\n-\n${file}\n-execute\n`);
      await new Promise<void>((resolve) => (onReady = resolve));
    }
  };
}

/** Every file goes into one buffer. New ones would time the system's handing out of memory. */
function readerFor(paths: string[]): (path: string) => Buffer {
  const buffer = Buffer.alloc(Math.max(...paths.map((path) => statSync(path).size)));
  return (path) => {
    const descriptor = openSync(path, 'r');
    const size = readSync(descriptor, buffer);
    closeSync(descriptor);
    return buffer.subarray(0, size);
  };
}

/** What any check of a JPEG's data must do, here with the system's own search. */
function visitMarkers(file: Uint8Array): number {
  let markers = 0;
  for (let at = file.indexOf(0xff); at !== -1; at = file.indexOf(0xff, at + 1))
    if (file[at + 1] !== 0) markers += 1;
  return markers;
}

export async function checkCorpus(bench: Bench): Promise<void> {
  if (!hasSharedFolder || !hasProgram('exiftool'))
    return bench.skip('it needs ../shared and exiftool');
  const all = readdirSync(sharedPath('corpus', 'jpeg')).map((name) =>
    sharedPath('corpus', 'jpeg', name),
  );
  const lossless = all.filter((path) => cleanImage(readFileSync(path)).status === 'cleaned');
  const read = readerFor(all);
  const exiftool = await startExiftool(bench);

  for (const [verb, paths, handle, target] of [
    ['Validating', all, validateImage, 3],
    [
      'Losslessly cleaning',
      lossless,
      (file: Uint8Array) => cleanImage(file, { takesInput: true }),
      5,
    ],
    ['For scale: only reading and searching', lossless, visitMarkers, undefined],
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
        target,
      },
      perSecond(() => paths.forEach((path) => handle(read(path)))),
      perSecond(() => exiftool(paths)),
    );
  }
}
