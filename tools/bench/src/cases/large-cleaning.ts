// `buzz-media clean` of one large file of each kind, against the quickest tool that can clean it too.
import { hasProgram, scratchFolder } from '@buzz/test-support';
import { spawnSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Bench, Measure } from '../comparison.ts';
import { albumZipOf, longDocx, reportOf, writeMp3, writeVideo } from '../large-files.ts';
import { makePhoto } from '../samples.ts';
import { commandOf, cpuMsOf } from './commands.ts';

const EXIFTOOL = ['exiftool', '-all=', '-o', 'out/'];
const MAT2 = ['mat2'];

export async function cleanLargeFiles(bench: Bench): Promise<void> {
  if (!hasProgram('exiftool') || !hasProgram('ffmpeg') || spawnSync('mat2', ['--version']).error)
    return bench.skip('it needs exiftool, mat2 and ffmpeg');
  const folder = scratchFolder(bench.onDone);
  const photo = await makePhoto({ isTurnedP3: false });
  const photos = Array<Buffer>(4).fill(photo);
  const png = await sharp(photo).keepExif().png({ compressionLevel: 1 }).toBuffer();
  const holding = (bytes: Buffer) => (path: string) => writeFileSync(path, bytes);

  for (const [name, what, write, peer] of [
    ['a.mp4', 'a video', writeVideo, EXIFTOOL],
    ['a.mp3', "an hour's MP3", writeMp3, MAT2],
    ['a.png', 'a 12 MP PNG', holding(png), EXIFTOOL],
    // exiftool only appends a note that hides the old metadata, and mat2 draws each page anew.
    ['a.pdf', 'a PDF of 500 pages and 4 photos', holding(reportOf(photos)), EXIFTOOL],
    ['a.docx', 'a Word file of 20,000 paragraphs', holding(longDocx()), MAT2],
    ['a.zip', 'a ZIP of 4 photos and 200 texts', holding(albumZipOf(photos)), MAT2],
  ] as const) {
    write(join(folder, name));
    const megabytes = Math.round(statSync(join(folder, name)).size / 1e6);
    const cleaning =
      (command: string[]): Measure =>
      async () => {
        const ms = await cpuMsOf([...command, name], folder);
        rmSync(join(folder, command === MAT2 ? name.replace('.', '.cleaned.') : 'out'), {
          recursive: true,
        });
        return ms;
      };
    await bench.compare(
      {
        work: `\`buzz-media clean\` of ${what}, ${megabytes} MB, CPU time`,
        baseline: peer === MAT2 ? '`mat2`' : '`exiftool -all=`',
        unit: 'ms',
        maxRounds: 3,
      },
      cleaning([...commandOf('buzz-media'), 'clean', '--out', 'out']),
      cleaning(peer),
    );
  }
}
