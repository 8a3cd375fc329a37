import { fixture, scratchFolder } from '@buzz/test-support';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, download, remove, upload } from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

const HELLO = Buffer.from('hello');
const WITH_METRICS = { BUZZ_MEDIA_METRICS_BIND_ADDR: '127.0.0.1:0' };

async function scrape({ metricsUrl }) {
  const text = await (await fetch(`${metricsUrl}/metrics`)).text();
  const samples = [...text.matchAll(/^buzz_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

function folderWith(objects) {
  const folder = scratchFolder(onTestFinished);
  for (const [key, size] of Object.entries(objects)) {
    mkdirSync(dirname(join(folder, 'objects', key)), { recursive: true });
    writeFileSync(join(folder, 'objects', key), Buffer.alloc(size));
  }
  return folder;
}

const [shared, orphan, lost] = '123'.split('').map((digit) => digit.repeat(64));
const [ours, theirs] = [1, 2].map((n) => `_meta/00000000-0000-4000-8000-00000000000${n}`);
const BUCKET = {
  [`${shared}.jpg`]: 1,
  [`${shared}.JPG`]: 2,
  [`${shared}.thumb.jpg`]: 4,
  [`${orphan}.bin`]: 8,
  [`${ours}/${shared}.json`]: 16,
  [`${theirs}/${shared}.json`]: 32,
  [`${ours}/${lost}.json`]: 64,
  stray: 128,
};

test("the sweep gives buzz's gauges", async () => {
  const server = await serve({
    ...WITH_METRICS,
    BUZZ_MEDIA_DATA_DIR: folderWith(BUCKET),
    BUZZ_MEDIA_BASE_URL: 'https://media.example/media',
    BUZZ_MEDIA_MEMBERS: 'anyone',
  });
  await vi.waitFor(async () => expect((await scrape(server)).storage_sweep_ok).toBe(1), 30_000);
  expect(await scrape(server)).toEqual({
    'total_storage_bytes{kind="physical"}': 255,
    'total_storage_bytes{kind="logical"}': 14,
    'total_storage_objects{kind="physical"}': 8,
    'total_storage_objects{kind="logical"}': 3,
    'community_storage_bytes{community="media.example"}': 7,
    'community_storage_objects{community="media.example"}': 2,
    storage_orphan_blobs: 1,
    storage_orphan_blob_bytes: 8,
    storage_orphan_sidecars: 1,
    storage_multi_variant_shas: 1,
    storage_multi_variant_bytes: 3,
    storage_unknown_key_objects: 1,
    storage_unknown_key_bytes: 128,
    storage_unmapped_community_bytes: 7,
    storage_sweep_ok: 1,
    storage_sweep_failures: 0,
    storage_sweep_age_seconds: expect.any(Number),
    storage_sweep_duration_seconds: expect.any(Number),
  });
});

test('a sweep that has never succeeded gives no figures, and not zeros', async () => {
  const server = await serve({
    ...WITH_METRICS,
    BUZZ_MEDIA_DATA_DIR: folderWith(BUCKET),
    BUZZ_STORAGE_SWEEP_MAX_OBJECTS: '7',
  });
  await vi.waitFor(() => expect(server.logs.at(-1).code).toBe('too_many_objects'), 30_000);
  expect(await scrape(server)).toEqual({
    storage_sweep_ok: 0,
    storage_sweep_failures: 1,
    storage_sweep_duration_seconds: expect.any(Number),
  });
});

test('requests are counted, and only health is told on the main listener', async () => {
  const server = await serve(WITH_METRICS);
  for (const bytes of [HELLO, HELLO, fixture('refused/photo-with-gps.jpg')])
    await upload(server, bytes);
  await download(server, HELLO);
  const community = `community="localhost:${new URL(server.url).port}"`;
  expect(await scrape(server)).toMatchObject({
    [`media_uploads_total{${community},outcome="new"}`]: 1,
    [`media_uploads_total{${community},outcome="known"}`]: 1,
    [`media_uploaded_bytes_total{${community}}`]: 10,
    'media_refusals_total{code="metadata_forbidden"}': 1,
    'media_request_duration_seconds_count{route="read",status="200"}': 1,
    'media_request_duration_seconds_count{route="upload",status="422"}': 1,
  });

  for (const listener of [server, { url: server.metricsUrl }]) {
    for (const path of ['/healthz', '/readyz'])
      expect((await call(listener, 'GET', path, { host: '10.1.2.3' })).status).toBe(200);
  }
  expect((await call(server, 'GET', '/metrics')).status).toBe(404);
});

test('the server erases what was deleted by itself, folders and all, and no orphan', async () => {
  const server = await serve({
    BUZZ_MEDIA_DATA_DIR: folderWith({ [`${orphan}.bin`]: 1 }),
    BUZZ_STORAGE_SWEEP_INTERVAL_SECS: '1',
    BUZZ_MEDIA_GC_GRACE_SECS: '0',
  });
  await upload(server, HELLO);
  await remove(server, HELLO);
  const entries = () => readdirSync(join(server.folder, 'objects'));
  await vi.waitFor(() => expect(entries()).toEqual([`${orphan}.bin`]), 30_000);
});
