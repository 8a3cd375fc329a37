import { cleanMedia } from '@buzz/media-transform';
import { hasProgram, hasSharedFolder, scratchFolder, sharedPath } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../comparison.ts';
import { cpuMsOf } from './commands.ts';

export async function convertHeic(bench: Bench): Promise<void> {
  if (!hasSharedFolder || !hasProgram('heif-convert'))
    return bench.skip('it needs ../shared and heif-convert');
  const path = sharedPath('corpus', 'heif', 'iphone15pro-gps.heic');
  const tempFolder = scratchFolder(bench.onDone);

  async function ours(): Promise<number> {
    const before = process.cpuUsage();
    const { status } = await cleanMedia(readFileSync(path), { tempFolder });
    if (status !== 'cleaned') throw new Error('The HEIC was not converted.');
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  }
  await bench.compare(
    {
      work: "An iPhone's 12 MP HEIC to JPEG, CPU time",
      baseline: '`heif-convert`',
      unit: 'ms',
      target: 2,
    },
    ours,
    () => cpuMsOf(['heif-convert', '-q', '90', path, join(tempFolder, 'photo.jpg')]),
  );
}
