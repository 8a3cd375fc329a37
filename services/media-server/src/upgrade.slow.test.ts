import { fixture, scratchFolder } from '@buzz/test-support';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, download, hashOf, remove, upload } from '../test/client.ts';
import { describeOnMinio, operate, serve } from '../test/servers.ts';

const photo = fixture('photo.jpg');

test('a store without claims is swept and served whole, also after a delete and gc', async () => {
  const [sha256, thumbnail] = [hashOf(photo), Buffer.from('a thumbnail')];
  const BUZZ_MEDIA_DATA_DIR = scratchFolder(onTestFinished);
  const objects = {
    [`${sha256}.jpg`]: photo,
    [`${sha256}.thumb.jpg`]: thumbnail,
    [`_meta/00000000-0000-4000-8000-000000000001/${sha256}.json`]: JSON.stringify({
      dim: '4x3',
      blurhash: '',
      thumb_url: `http://localhost:3000/media/${sha256}.thumb.jpg`,
      ext: 'jpg',
      mime_type: 'image/jpeg',
      size: photo.length,
      uploaded_at: 1_790_000_000,
    }),
  };
  for (const [key, content] of Object.entries(objects)) {
    const path = join(BUZZ_MEDIA_DATA_DIR, 'objects', key);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }

  const server = await serve({ BUZZ_MEDIA_DATA_DIR });
  const logical = { objects: 1, bytes: photo.length + thumbnail.length };
  await vi.waitFor(
    () => expect(server.logs).toContainEqual(expect.objectContaining({ msg: 'swept', logical })),
    20_000,
  );
  expect((await upload(server, photo)).json.uploaded).toBe(1_790_000_000);
  expect((await remove(server, photo)).status).toBe(204);
  expect((await operate(server.variables, 'gc', '--apply', '--grace', '0')).code).toBe(0);
  expect((await download(server, photo)).bytes).toEqual(photo);
  expect((await call(server, 'GET', `/${sha256}.thumb.jpg`)).bytes).toEqual(thumbnail);
});

describeOnMinio((newBucket) => {
  test('credentials that may not delete serve uploads and reads, with a warning', async () => {
    const settings = await newBucket();
    const policy = createServer((asked, answer) => {
      const { method, url, headers } = asked;
      if (method === 'DELETE')
        return void answer.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
      const onward = request(settings.BUZZ_S3_ENDPOINT + url, { method, headers }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      );
      asked.pipe(onward.on('error', () => answer.destroy()));
    });
    await once(policy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => policy.close().closeAllConnections());

    const BUZZ_S3_ENDPOINT = `http://127.0.0.1:${policy.address().port}`;
    const server = await serve({ ...settings, BUZZ_S3_ENDPOINT });
    expect(server.logs[0].msg).toContain('refuses to delete');
    expect((await upload(server, photo)).status).toBe(201);
    expect((await remove(server, photo)).outcome).toBe('503 store_unavailable');
    expect((await upload(server, photo)).status).toBe(200);
    expect((await download(server, photo)).bytes).toEqual(photo);
  });
});
