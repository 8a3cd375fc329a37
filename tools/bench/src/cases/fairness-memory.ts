import { hasProgram, scratchFolder } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import type { Bench } from '../comparison.ts';
import { newSigner } from '../load/uploads.ts';
import { startMediaServer } from '../servers.ts';
import { uploadBy } from './fairness-load.ts';
import { makeTiledHeic } from './fairness-samples.ts';

const GIB_IN_MIB = 1024;

/** The system's own record, which includes all threads. Pictures start no other process. */
const peakMibOf = (pid: number): number =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;

export async function holdFourHeics(bench: Bench): Promise<void> {
  if (process.platform !== 'linux' || !hasProgram('heif-convert'))
    return bench.skip('it needs Linux and the tools of libheif');
  const { url, pid } = await startMediaServer(bench);
  const heic = await makeTiledHeic(scratchFolder(bench.onDone));
  const uploads = await Promise.all(
    Array.from({ length: 4 }, () => uploadBy(newSigner(), new URL('/media', url), heic)),
  );
  const work = "The server's peak memory with four 48 MP HEICs at once";
  await bench.compare(
    { work, baseline: '1 GiB', unit: 'MiB', target: 1, maxRounds: 1 },
    () => Promise.all(uploads.map((send) => send())).then(() => peakMibOf(pid)),
    () => Promise.resolve(GIB_IN_MIB),
  );
}
