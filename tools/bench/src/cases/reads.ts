import { hasProgram } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { createHash, randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench, Measure } from '../comparison.ts';
import { headOf, type Request } from '../load/connection.ts';
import { rateOf, sendOne } from '../load/patterns.ts';
import { tokenOfNextUploader, uploadOf } from '../load/uploads.ts';
import { newAttachment, newVideo } from '../samples.ts';
import { startBaseline, startMediaServer, type Server } from '../servers.ts';

const ROUND_MS = 1500;
const RANGE_BYTES = 1 << 20;
const FROM_MEMORY = '`node:http`, same answer from memory';
const NODE_ADDS = ['connection', 'date', 'keep-alive'];

/** Stores a blob, and starts a baseline that sends the same bytes with the same headers. */
async function twinsFor(
  bench: Bench,
  server: Server,
  body: Buffer[],
  from: 'memory' | 'file',
  asked: Record<string, string> = {},
): Promise<[URL, URL]> {
  const upload = await uploadOf(server.url, 'upload', body);
  await sendOne(server.url, upload);
  const url = new URL(`/${upload.sha256}`, server.url);
  const headers = [...(await fetch(url, { method: 'HEAD', headers: asked })).headers].filter(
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
    ['GET', 0.85],
    ['HEAD', 0.5],
  ] as const) {
    const load = (url: URL): Measure => {
      const request = { head: headOf(method, url), status: 200 };
      return forOneRound(url, 32, () => request);
    };
    await bench.compare(
      {
        work: `${method} of a hot 100 KiB blob, on ${store}`,
        baseline: FROM_MEMORY,
        unit: 'per second',
        target,
      },
      load(ours),
      load(theirs),
    );
  }
}

/** The baseline is sent the same token, and ignores it. */
async function readPrivateBlob(bench: Bench): Promise<void> {
  const settings = { BUZZ_MEDIA_MEMBERS: 'anyone', BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true' };
  const server = await startMediaServer(bench, settings);
  const blob = newAttachment();
  const hashes = [createHash('sha256').update(blob).digest('hex')];
  const until = Math.floor(Date.now() / 1000) + 3600;
  const sharing = { authorization: await tokenOfNextUploader({ verb: 'share', hashes, until }) };
  const reading = {
    authorization: await tokenOfNextUploader({ verb: 'get', hashes, lifetimeSecs: 3600 }),
  };
  const [byHash, theirs] = await twinsFor(bench, server, [blob], 'memory', reading);
  const shared = await fetch(new URL('/links', server.url), { method: 'POST', headers: sharing });
  const { id } = (await shared.json()) as { id: string };

  for (const [way, ours, headers] of [
    ['with a token', byHash, reading],
    ['by a shared link', new URL(`/media/s/${id}`, server.url), {}],
  ] as const) {
    const load = (url: URL): Measure => {
      const request = { head: headOf('GET', url, headers), status: 200 };
      return forOneRound(url, 32, () => request);
    };
    const work = `GET of a hot, private 100 KiB blob, ${way}`;
    await bench.compare(
      { work, baseline: FROM_MEMORY, unit: 'per second', target: 0.85 },
      load(ours),
      load(theirs),
    );
  }
}

export async function readFromDisk(bench: Bench): Promise<void> {
  await readHotBlob(bench, await startMediaServer(bench), 'disk');
  await readPrivateBlob(bench);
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
