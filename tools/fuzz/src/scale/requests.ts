import { MediaLibrary } from '@buzz/media-library';
import { DiskStore } from '@buzz/media-library/disk';
import { collectGarbage, inventoryOf } from '@buzz/media-library/upkeep';
import { createHash, randomBytes } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../server/watched-server.ts';
import { COMMUNITY, IMPORTER, REGULAR, type Files } from './files.ts';

const ROUNDS = 9;
/** Long enough for the sweep of a large store to be past its start. */
const SWEEP_HEAD_START_MS = 5000;

type Timings = Record<string, number>;

/** In milliseconds. `work` is given a different number from 0 to 1 each time. */
async function medianOf(
  work: (share: number) => Promise<unknown>,
  rounds = ROUNDS,
): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round += 1) {
    const start = performance.now();
    if (!(await work(0.3 + (0.6 * round) / rounds))) throw new Error('A request found nothing.');
    times.push(performance.now() - start);
  }
  return Math.round(10 * (times.sort((a, b) => a - b)[rounds >> 1] ?? NaN)) / 10;
}

async function timeOwner(folder: string, files: Files, owner: string): Promise<Timings> {
  const options = { store: await DiskStore.open(folder), tempFolder: join(folder, 'tmp') };
  const library = await MediaLibrary.open(options);
  const limited = await MediaLibrary.open({ ...options, quotaBytes: Number.MAX_SAFE_INTEGER });
  const uploaded: string[] = [];
  const uploadTo = (server: MediaLibrary) => (): Promise<unknown> => {
    const bytes = Buffer.from(randomBytes(500).toString('base64'));
    uploaded.push(createHash('sha256').update(bytes).digest('hex'));
    return server.upload({ community: COMMUNITY, uploader: owner, body: Readable.from([bytes]) });
  };
  const hashAt = (share: number): string => files.hashOf(files.ownedBy(owner, share));
  const readPage = async (share: number): Promise<boolean> =>
    (await library.list(COMMUNITY, owner, { cursor: hashAt(share), limit: 20 })).length === 20;
  const timings = {
    upload: await medianOf(uploadTo(library)),
    'first upload with a quota': await medianOf(uploadTo(limited), 1),
    'upload with a quota': await medianOf(uploadTo(limited)),
    'cold read': await medianOf(async (share) => {
      const file = await library.find(COMMUNITY.id, hashAt(share));
      const stream = typeof file === 'object' && (await file.open());
      return stream && buffer(stream);
    }),
    'page of 20': await medianOf(readPage),
    rename: await medianOf((share) => library.rename(COMMUNITY, owner, hashAt(share), 'a name')),
    delete: await medianOf(
      () => library.delete(COMMUNITY.id, owner, uploaded.pop() ?? ''),
      uploaded.length,
    ),
    'page of a changed folder': await medianOf((share) => {
      const entry = join(folder, 'objects', files.keyOf('entry', files.ownedBy(owner, share)));
      utimesSync(dirname(entry), new Date(), new Date());
      return readPage(share);
    }, 3),
  };
  await collectGarbage(options.store, { scope: 'deleted', apply: true, graceSecs: 0 });
  return timings;
}

async function besideASweep(folder: string, time: () => Promise<Timings>): Promise<Timings> {
  const [store, stop] = [await DiskStore.open(folder), new AbortController()];
  const sweeping = (async () => {
    for (;;) await inventoryOf(store, { maxObjects: Infinity, signal: stop.signal });
  })().catch((error: unknown) => {
    if (!stop.signal.aborted) throw error;
  });
  await sleep(SWEEP_HEAD_START_MS);
  const timings = await time().finally(() => stop.abort());
  await sweeping;
  return timings;
}

/** Times a server's start, and the library's calls, on a disk store. It takes back what it uploads. */
export async function timeRequests(folder: string, files: Files): Promise<Record<string, Timings>> {
  const startAndStop = async (): Promise<boolean> => {
    const { stop, errors } = await startServer({ BUZZ_MEDIA_DATA_DIR: folder });
    await stop();
    return errors.length === 0;
  };
  const timeRegular = (): Promise<Timings> => timeOwner(folder, files, REGULAR);
  return {
    regular: { start: await medianOf(startAndStop, 3), ...(await timeRegular()) },
    importer: await timeOwner(folder, files, IMPORTER),
    'beside a sweep': await besideASweep(folder, timeRegular),
  };
}
