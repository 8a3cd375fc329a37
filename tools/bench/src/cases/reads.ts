import { hasProgram } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench, Measure } from '../comparison.ts';
import { headOf, type Request } from '../load/connection.ts';
import { rateOf, sendOne } from '../load/patterns.ts';
import { uploadOf } from '../load/uploads.ts';
import { newAttachment, newVideo } from '../samples.ts';
import { startBaseline, startMediaServer, type Server } from '../servers.ts';

const ROUND_MS = 1500;
const RANGE_BYTES = 1 << 20;
const NODE_ADDS = ['connection', 'date', 'keep-alive'];

/** Stores a blob, and starts a baseline that sends the same bytes with the same headers. */
async function twinsFor(
  bench: Bench,
  server: Server,
  body: Buffer[],
  from: 'memory' | 'file',
): Promise<[URL, URL]> {
  const upload = await uploadOf(server.url, 'upload', body);
  await sendOne(server.url, upload);
  const url = new URL(`/${upload.sha256}`, server.url);
  const headers = [...(await fetch(url, { method: 'HEAD' })).headers].filter(
    ([name]) => !NODE_ADDS.includes(name),
  );
  const file = join(server.folder, 'twin');
  writeFileSync(file, Buffer.concat(body), { flush: true });
  const twin = await startBaseline(bench, 'reader', {
    FROM: from,
    FILE: file,
    HEADERS: JSON.stringify(Object.fromEntries(headers)),
  });
  return [url, new URL(url.pathname, twin.url)];
}

const forOneRound =
  (url: URL, connections: number, next: () => Request): Measure =>
  () =>
    rateOf(url, connections, (elapsedMs) => (elapsedMs < ROUND_MS ? next() : undefined));

async function readHotBlob(bench: Bench, server: Server, store: string): Promise<void> {
  const [ours, theirs] = await twinsFor(bench, server, [newAttachment()], 'memory');
  for (const [method, target] of [
    ['GET', 0.7],
    ['HEAD', 0.5],
  ] as const) {
    const load = (url: URL): Measure => {
      const request = { head: headOf(method, url), status: 200 };
      return forOneRound(url, 32, () => request);
    };
    const baseline = '`node:http`, same answer from memory';
    await bench.compare(
      {
        work: `${method} of a hot 100 KiB blob, on ${store}`,
        baseline,
        unit: 'per second',
        target,
      },
      load(ours),
      load(theirs),
    );
  }
}

export async function readFromDisk(bench: Bench): Promise<void> {
  await readHotBlob(bench, await startMediaServer(bench), 'disk');
}

export async function readFromMinio(bench: Bench): Promise<void> {
  if (!hasProgram('minio')) return bench.skip('minio is not on PATH');
  const minio = await startMinio();
  bench.onDone(minio.stop);
  const server = await startMediaServer(bench, {
    BUZZ_S3_BUCKET: await minio.createBucket(),
    BUZZ_S3_ENDPOINT: minio.endpoint,
    BUZZ_S3_REGION: minio.region,
    BUZZ_S3_ACCESS_KEY: minio.credentials.accessKeyId,
    BUZZ_S3_SECRET_KEY: minio.credentials.secretAccessKey,
  });
  await readHotBlob(bench, server, 'MinIO');
}

export async function readVideo(bench: Bench): Promise<void> {
  const [ours, theirs] = await twinsFor(
    bench,
    await startMediaServer(bench),
    newVideo(200),
    'file',
  );
  const against = {
    baseline: '`node:http` piping the file',
    unit: 'per second',
    target: 0.85,
  } as const;

  const whole = (url: URL): Measure =>
    forOneRound(url, 1, () => ({ head: headOf('GET', url), status: 200 }));
  await bench.compare({ work: 'GET of a 200 MB video', ...against }, whole(ours), whole(theirs));

  const ranges = (url: URL): Measure =>
    forOneRound(url, 8, () => {
      const start = randomInt(200e6 - RANGE_BYTES);
      return {
        head: headOf('GET', url, { range: `bytes=${start}-${start + randomInt(RANGE_BYTES)}` }),
        status: 206,
      };
    });
  await bench.compare(
    { work: 'GET of its random ranges, up to 1 MiB', ...against },
    ranges(ours),
    ranges(theirs),
  );
}
