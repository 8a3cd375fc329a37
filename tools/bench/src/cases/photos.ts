import { TestProcess } from '@buzz/test-support';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { quantile, timedRuns, type Bench, type Measure } from '../comparison.ts';
import { headOf } from '../load/connection.ts';
import { latenciesOf, sendOne } from '../load/patterns.ts';
import { uploadOf } from '../load/uploads.ts';
import { makePhoto, newAttachment, thumbnailBySharp, variantsOf } from '../samples.ts';
import { startBaseline, startMediaServer } from '../servers.ts';

const RUNS = 10;
const baseline = 'sharp making only the thumbnail';

const CASES = [
  {
    isTurnedP3: false,
    isOurs: true,
    work: 'An upright 12 MP JPEG through `PUT /media`',
    target: 1.25,
  },
  {
    isTurnedP3: true,
    isOurs: true,
    work: 'The same, turned and in Display P3',
    target: 1.5,
  },
  {
    isTurnedP3: false,
    isOurs: false,
    work: 'For scale: a bare server that stores the upright one and its thumbnail',
  },
];

export async function cleanPhotos(bench: Bench): Promise<void> {
  const ours = await startMediaServer(bench);
  const bare = await startBaseline(bench, 'writer', { STORE: 'photo' });
  // With its cache, sharp would skip work that it has done in an earlier round.
  sharp.cache(false);
  for (const { isTurnedP3, isOurs, ...comparison } of CASES) {
    const { url } = isOurs ? ours : bare;
    const photo = await makePhoto({ isTurnedP3 });
    const next = variantsOf(photo);
    const uploading: Measure = async () => {
      const uploads = await Promise.all(
        Array.from({ length: RUNS }, () => uploadOf(url, 'media', next())),
      );
      return timedRuns(RUNS, () =>
        Promise.all(uploads.splice(0, 1).map((upload) => sendOne(url, upload))),
      );
    };
    await bench.compare({ ...comparison, baseline, unit: 'ms' }, uploading, () =>
      timedRuns(RUNS, () => thumbnailBySharp(photo)),
    );
  }
}

export async function readWhileCleaning(bench: Bench): Promise<void> {
  const { url, folder } = await startMediaServer(bench);
  const upload = await uploadOf(url, 'upload', [newAttachment()]);
  await sendOne(url, upload);
  const read = { head: headOf('GET', new URL(`/${upload.sha256}`, url)), status: 200 };
  const photo = join(folder, 'photo.jpg');
  writeFileSync(photo, await makePhoto({ isTurnedP3: true }));

  const beside = (...args: string[]): Measure => {
    const jobs = new TestProcess(process.execPath, [
      join(import.meta.dirname, '../load/photo-jobs.js'),
      photo,
      ...args,
    ]);
    bench.onDone(() => jobs.stop());
    let round = 0;
    return async () => {
      const latencies = await latenciesOf(url, read, { count: 1000, everyMs: 3 }, () => {
        jobs.child.stdin.write(`start ${++round}\n`);
        return jobs.waitFor(new RegExp(`started ${round}\n`));
      });
      jobs.child.stdin.write(`stop ${round}\n`);
      await jobs.waitFor(new RegExp(`stopped ${round}\n`));
      return quantile(latencies, 0.99);
    };
  };
  await bench.compare(
    {
      work: 'p99 of reads while 8 such photos are cleaned',
      baseline: 'The same reads beside 8 sharp jobs in another process',
      unit: 'ms',
      target: 3,
    },
    beside(url.href),
    beside(),
  );
}
