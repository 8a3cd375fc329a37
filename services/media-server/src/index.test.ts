import { MediaLibrary } from '@buzz/media-library';
import { DiskStore } from '@buzz/media-library/disk';
import { fixture, scratchFolder } from '@buzz/test-support';
import { serve as listen } from '@hono/node-server';
import { Hono } from 'hono';
import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { ask, call, follow, hashOf, newUser, share, someone, upload } from '../test/client.ts';
import { openDataFiles, serve } from '../test/servers.ts';
import { resumable } from '../test/tus.ts';
import { mediaRoutes, ResumableUploads } from './index.ts';

const photo = fixture('photo.jpg');

async function hostApp(options = {}) {
  const folder = scratchFolder(onTestFinished);
  const store = await DiskStore.open(folder);
  const staff = new Map([[someone.pubkey, 'member']]);
  const routes = mediaRoutes({
    library: await MediaLibrary.open({ store, tempFolder: `${folder}/tmp` }),
    community: { id: '00000000-0000-4000-8000-000000000001', baseUrl: 'http://localhost/blobs' },
    roleOf: async (pubkey) => staff.get(pubkey),
    resumable: new ResumableUploads({ store, dataFolder: folder }),
    ...options,
  });
  const app = new Hono()
    .use(async (c, next) => {
      await next();
      c.header('X-Host-App', 'seen');
    })
    .route('/blobs', routes)
    .get('/blobs/about', (c) => c.text('the host app'));
  return { app, staff, folder };
}

async function onSocket(options) {
  const host = await hostApp(options);
  const server = listen({
    fetch: host.app.fetch,
    port: 0,
    hostname: '127.0.0.1',
    overrideGlobalObjects: false,
  });
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { ...host, root: { url: origin }, url: `${origin}/blobs` };
}

test("with no socket, the host's own check decides who uploads and reads", async () => {
  const { app, staff } = await hostApp();
  const send = async (user, verb, method, path, body) => {
    const headers = { authorization: await user.token(verb, { hashes: [hashOf(photo)] }) };
    return app.request(`/blobs${path}`, { method, headers, body });
  };
  expect((await send(newUser(), 'upload', 'PUT', '/upload', photo)).status).toBe(403);
  const stored = await send(someone, 'upload', 'PUT', '/upload', photo);
  expect((await stored.json()).url).toBe(`http://localhost/blobs/${hashOf(photo)}.jpg`);

  const read = () => send(someone, 'get', 'GET', `/${hashOf(photo)}.jpg`);
  expect(Buffer.from(await (await read()).arrayBuffer())).toEqual(photo);
  expect((await app.request(`/blobs/${hashOf(photo)}`)).status).toBe(401);
  staff.clear();
  expect((await read()).status).toBe(403);
});

test('the host keeps its other paths, and its middleware sees every answer', async () => {
  const server = await onSocket({ reads: 'public' });
  const answers = [
    await call(server, 'GET', '/about'),
    await upload(server, photo),
    await call(server, 'GET', `/${hashOf(photo)}`),
    await call(server, 'GET', `/${'0'.repeat(64)}`),
  ];
  expect(answers.map(({ status, headers }) => `${status} ${headers['x-host-app']}`)).toEqual(
    [200, 201, 200, 404].map((status) => `${status} seen`),
  );
  expect((await call(server.root, 'GET', '/blobs')).headers.location).toBe('./blobs/index.html');
  for (const path of ['/index.html', '/page/main.js'])
    expect((await call(server, 'GET', path)).status).toBe(200);
});

test('a mounted read is answered exactly as one on the fast path', async () => {
  const servers = [await onSocket(), await serve({ BUZZ_MEDIA_MEMBERS: someone.pubkey })];
  const large = Buffer.alloc(400_000, 'large');
  const transcripts = [];
  for (const server of servers) {
    await upload(server, large);
    const path = `/${hashOf(large)}`;
    const answers = [
      await ask(server, someone, 'get', 'GET', path),
      await ask(server, someone, 'get', 'HEAD', path),
      await ask(server, someone, 'get', 'GET', path, { headers: { range: 'bytes=5-9' } }),
      await ask(server, someone, 'get', 'GET', path, { headers: { 'if-none-match': '*' } }),
      await ask(server, newUser(), 'get', 'GET', path),
      await call(server, 'GET', path),
      await follow(server.root ?? server, (await share(server, large)).json),
    ];
    transcripts.push(
      answers.map(({ status, bytes, headers }) => [
        status,
        hashOf(bytes),
        { ...headers, date: '', 'x-host-app': '' },
      ]),
    );
  }
  expect(transcripts[0].map(([status]) => status)).toEqual([200, 200, 206, 304, 403, 401, 200]);
  expect(transcripts[0]).toEqual(transcripts[1]);
});

test.skipIf(process.platform !== 'linux')(
  'an upload resumes, and a reader who leaves leaves no file open',
  async () => {
    const server = await onSocket({ reads: 'public' });
    const large = Buffer.alloc(20_000_000, 'large');
    const file = resumable(large);
    await file.create(server);
    await file.patch(server, 0, 1000);
    expect((await file.patch(server, 1000)).status).toBe(201);

    const reading = get(`${server.url}/${hashOf(large)}`, { agent: false }).on('error', () => {});
    await once(reading, 'response');
    expect(openDataFiles(server)).toHaveLength(1);
    reading.destroy();
    await expect.poll(() => openDataFiles(server), { timeout: 30_000 }).toEqual([]);
  },
);
