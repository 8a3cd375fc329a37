import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { timed, type Bench, type Measure } from '../comparison.ts';
import { rateOf, sendOne } from '../load/patterns.ts';
import { uploadOf } from '../load/uploads.ts';
import { newAttachment, newVideo } from '../samples.ts';
import { startBaseline, startMediaServer, type Server } from '../servers.ts';

const UPLOADS_PER_ROUND = 1000;

export async function uploadAttachments(bench: Bench): Promise<void> {
  const load =
    ({ url }: Server): Measure =>
    async () => {
      const uploads = await Promise.all(
        Array.from({ length: UPLOADS_PER_ROUND }, () => uploadOf(url, 'upload', [newAttachment()])),
      );
      return rateOf(url, 8, () => uploads.pop());
    };
  const baseline = load(await startBaseline(bench, 'writer'));
  const unit = 'per second';
  await bench.compare(
    {
      work: '100 KiB attachment uploads',
      baseline: '`node:http`: signature, hash and two synced writes',
      unit,
      target: 0.6,
    },
    load(await startMediaServer(bench)),
    baseline,
  );
  await bench.compare(
    { work: 'For scale: the baseline with our four keys', baseline: 'The same', unit },
    load(await startBaseline(bench, 'writer', { STORE: 'four keys' })),
    baseline,
  );
}

function removeVideos(folder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.mp4')) rmSync(join(folder, name));
  }
}

export async function uploadVideo(bench: Bench): Promise<void> {
  const load =
    ({ url, folder }: Server): Measure =>
    async () => {
      const upload = await uploadOf(url, 'upload', newVideo(500));
      return timed(() => sendOne(url, upload)).finally(() => removeVideos(folder));
    };
  await bench.compare(
    {
      work: '500 MB video upload',
      baseline: 'Streaming to a synced file, with SHA-256',
      unit: 'ms',
      target: 1.3,
    },
    load(await startMediaServer(bench)),
    load(await startBaseline(bench, 'writer', { STORE: 'large' })),
  );
}
