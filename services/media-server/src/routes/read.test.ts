import { fixture, hasProgram } from '@buzz/test-support';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { call, hashOf, newUser, someone, upload } from '../../test/client.ts';
import { communitiesFile, openDataFiles, serve } from '../../test/servers.ts';

const DIGITS = Buffer.from('0123456789');
const HASH = hashOf(DIGITS);
const photo = fixture('photo.jpg');

async function serveWith(bytes, settings = {}) {
  const server = await serve(settings);
  expect((await upload(server, bytes)).status).toBe(201);
  return server;
}
const withoutDate = ({ status, bytes, headers }) => ({
  status,
  bytes,
  headers: { ...headers, date: '' },
});

test('a blob is the same at every path, and HEAD has the headers of GET', async () => {
  const server = await serveWith(photo);
  const first = withoutDate(await call(server, 'GET', `/${hashOf(photo)}`));
  expect(first).toMatchObject({
    status: 200,
    bytes: photo,
    headers: {
      'content-type': 'image/jpeg',
      'content-length': String(photo.length),
      'content-disposition': `inline; filename="${hashOf(photo)}.jpg"`,
      'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
      'x-content-type-options': 'nosniff',
      'cache-control': 'public, no-cache',
      'access-control-allow-origin': '*',
      'accept-ranges': 'bytes',
      etag: `"${hashOf(photo)}"`,
    },
  });
  for (const path of ['/media/%', '/media/%.jpg', '/%.html', '/%.tar.gz', '/%.jpg?w=1'].map(
    (each) => each.replace('%', hashOf(photo)),
  )) {
    expect(withoutDate(await call(server, 'GET', path))).toEqual(first);
    expect(withoutDate(await call(server, 'HEAD', path))).toEqual({
      ...first,
      bytes: Buffer.alloc(0),
    });
  }
});

test.each([
  ['a PDF', Buffer.from('%PDF-1.4\n'), 'attachment', 'pdf'],
  ['an empty file', Buffer.alloc(0), 'attachment', 'bin'],
  ['a video', fixture('video.mp4'), 'inline', 'mp4'],
])(
  '%s is served under its canonical name, and without ffmpeg has no thumbnail',
  async (_, bytes, disposition, ext) => {
    const server = await serveWith(bytes, { BUZZ_MEDIA_CONVERT_VIDEO: 'false' });
    const answer = await call(server, 'GET', `/${hashOf(bytes)}.png`);
    expect(answer.bytes).toEqual(bytes);
    expect(answer.headers['content-disposition']).toBe(
      `${disposition}; filename="${hashOf(bytes)}.${ext}"`,
    );
    expect(answer.headers['content-security-policy']).toMatch(/^default-src 'none';.* sandbox/);
    expect((await call(server, 'GET', `/${hashOf(bytes)}.thumb.jpg`)).status).toBe(404);
  },
);

test.each([
  ['bytes=0-0', 206, '0', 'bytes 0-0/10'],
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['BYTES=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=8-99999999999999999999', 206, '89', 'bytes 8-9/10'],
  ['bytes=-3', 206, '789', 'bytes 7-9/10'],
  ['bytes=-11', 206, '0123456789', 'bytes 0-9/10'],
  ['bytes=10-', 416, 'range_not_satisfiable', 'bytes */10'],
  ['bytes=-0', 416, 'range_not_satisfiable', 'bytes */10'],
  ['bytes=0-1,4-5', 200, '0123456789', undefined],
  ['bytes=x-y', 200, '0123456789', undefined],
  ['lines=1-2', 200, '0123456789', undefined],
])('Range: %s', async (range, status, content, contentRange) => {
  const answer = await call(await serveWith(DIGITS), 'GET', `/${HASH}`, { range });
  expect([
    answer.status,
    answer.json.code ?? String(answer.bytes),
    answer.headers['content-range'],
  ]).toEqual([status, content, contentRange]);
});

test.skipIf(!hasProgram('ffmpeg'))("a video's poster is read as a thumbnail is", async () => {
  const video = fixture('video.mp4');
  const poster = await call(await serveWith(video), 'GET', `/${hashOf(video)}.thumb.jpg`);
  expect([poster.status, poster.headers['content-type']]).toEqual([200, 'image/jpeg']);
});

test('conditions follow the ETag', async () => {
  const server = await serveWith(DIGITS);
  const statusFor = async (headers) => (await call(server, 'GET', `/${HASH}`, headers)).status;
  for (const tags of [`"${HASH}"`, `"other", W/"${HASH}"`, '*'])
    expect(await statusFor({ 'if-none-match': tags })).toBe(304);
  expect(await statusFor({ 'if-none-match': '"other"' })).toBe(200);
  expect(await statusFor({ range: 'bytes=0-1', 'if-range': `"${HASH}"` })).toBe(206);
  expect(await statusFor({ range: 'bytes=0-1', 'if-range': `W/"${HASH}"` })).toBe(200);
});

test('private reads need a member, also for a 304, a thumbnail or a file that is absent', async () => {
  const server = await serveWith(photo, {
    BUZZ_MEDIA_MEMBERS: someone.pubkey,
    BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true',
  });
  const scope = { servers: ['localhost'] };
  for (const [path, allowed] of [
    [`/${hashOf(photo)}`, '304'],
    [`/media/${hashOf(photo)}.thumb.jpg`, '304'],
    [`/${HASH}`, '404 not_found'],
  ]) {
    const outcomeWith = async (authorization) =>
      (await call(server, 'GET', path, { authorization, 'if-none-match': '*' })).outcome;
    expect(await outcomeWith('')).toBe('401 token_missing');
    expect(await outcomeWith(await someone.token('get', { hashes: ['0'.repeat(64)] }))).toBe(
      '401 token_wrong_hash',
    );
    expect(await outcomeWith(await newUser().token('get', scope))).toBe('403 not_a_member');
    expect(await outcomeWith(await someone.token('get', scope))).toBe(allowed);
  }
  const { headers } = await call(server, 'GET', `/${hashOf(photo)}`, {
    authorization: await someone.token('get', scope),
  });
  expect(headers['cache-control']).toBe('private, no-store');
});

test("one community can neither read nor detect another's blob, and only the log tells absences apart", async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({
    id: `${name.repeat(8)}-0000-4000-8000-000000000000`,
    baseUrl: `https://${name}.example/media`,
    members: 'anyone',
  }));
  const server = await serve({ BUZZ_MEDIA_COMMUNITIES: communitiesFile([a, b, c]) });
  const readAt = async (host, suffix = '') =>
    withoutDate(
      await call(server, 'GET', `/${hashOf(photo)}${suffix}`, { host, 'if-none-match': '*' }),
    );
  const neverUploaded = await readAt('b.example');
  expect(neverUploaded).toMatchObject({ status: 404, headers: { 'cache-control': 'no-store' } });

  for (const host of ['a.example', 'c.example']) await upload(server, photo, { headers: { host } });
  writeFileSync(join(server.folder, `objects/_meta/${c.id}/${hashOf(photo)}.json`), '{');
  expect((await readAt('A.example.:443')).status).toBe(304);
  expect(await readAt('b.example', '.thumb.jpg')).toEqual(neverUploaded);
  for (const host of ['b.example', 'c.example', 'd.example'])
    expect(await readAt(host)).toEqual(neverUploaded);
  expect(
    server.logs
      .filter(({ method }) => method)
      .slice(-3)
      .map(({ absence }) => absence),
  ).toEqual(['sidecar_absent', 'sidecar_unreadable', 'unknown_host']);

  const forA = { headers: { host: 'b.example' }, scope: { servers: ['a.example'] } };
  expect((await upload(server, photo, forA)).outcome).toBe('401 token_wrong_server');
  expect(await upload(server, photo, { headers: { host: 'b.example' } })).toMatchObject({
    status: 201,
    json: { url: `${b.baseUrl}/${hashOf(photo)}.jpg` },
  });
  expect((await readAt('b.example')).status).toBe(304);
});

test('no other key of the bucket has a path', async () => {
  const server = await serveWith(DIGITS);
  const sidecar = `_meta/00000000-0000-4000-8000-000000000001/${HASH}.json`;
  for (const path of [
    `/${sidecar}`,
    `/media/${encodeURIComponent(sidecar)}`,
    `/${HASH.toUpperCase()}`,
    `/${HASH}0`,
    '/%E0%A4%A',
    '/upload',
  ]) {
    expect((await call(server, 'GET', path)).outcome).toBe('404 not_found');
  }
});

test('a small blob is read from the store once, and never for another community or after its delete', async () => {
  const [a, b] = ['a', 'b'].map((name) => ({
    id: `0000000${name}-0000-4000-8000-000000000001`,
    baseUrl: `http://${name}.localhost/media`,
    members: 'anyone',
  }));
  const server = await serve({ BUZZ_MEDIA_COMMUNITIES: communitiesFile([a, b]) });
  const readAt = (host, headers) => call(server, 'GET', `/${HASH}`, { host, ...headers });
  await upload(server, DIGITS, { headers: { host: 'a.localhost' } });
  await readAt('a.localhost');
  writeFileSync(join(server.folder, `objects/${HASH}.txt`), Buffer.alloc(DIGITS.length));
  expect((await readAt('a.localhost', { range: 'bytes=2-4' })).bytes).toEqual(
    DIGITS.subarray(2, 5),
  );
  expect((await readAt('b.localhost')).status).toBe(404);

  const authorization = await someone.token('delete', { hashes: [HASH] });
  await call(server, 'DELETE', `/${HASH}`, { host: 'a.localhost', authorization });
  expect((await readAt('a.localhost')).status).toBe(404);
});

test('a blob that goes while it is remembered is a 404, and an upload brings it back', async () => {
  const server = await serveWith(DIGITS);
  expect((await call(server, 'HEAD', `/${HASH}`)).status).toBe(200);
  rmSync(join(server.folder, `objects/${HASH}.txt`));
  expect((await call(server, 'GET', `/${HASH}`)).status).toBe(404);
  expect((await upload(server, DIGITS)).status).toBe(200);
  expect((await call(server, 'GET', `/${HASH}`)).bytes).toEqual(DIGITS);
});

test.skipIf(process.platform !== 'linux')(
  'readers who leave, before or during the answer, leave no file open',
  async () => {
    const large = Buffer.alloc(20_000_000, 'a');
    const server = await serveWith(large);
    for (const moment of ['response', 'finish', 'finish', 'finish']) {
      const request = get(`${server.url}/${hashOf(large)}`, { agent: false }).on('error', () => {});
      await once(request, moment);
      request.destroy();
    }
    await vi.waitFor(
      () => expect(server.logs.filter(({ method }) => method === 'GET')).toHaveLength(4),
      10_000,
    );
    await vi.waitFor(() => expect(openDataFiles(server)).toEqual([]), 10_000);
    expect(server.logs.filter(({ level }) => level > 30)).toEqual([]);
  },
);

test.skipIf(process.platform !== 'linux')(
  'pipelined readers get their answers in order, and leave no file open if they go',
  async () => {
    const bytes = Buffer.alloc(20_000_000, 'pipelined');
    const server = await serveWith(bytes);
    const { hostname, host, port } = new URL(server.url);
    const ask = (headers = '') =>
      `GET /${hashOf(bytes)} HTTP/1.1\r\nHost: ${host}\r\n${headers}\r\n`;

    const patient = connect(Number(port), hostname);
    patient.write(ask('Range: bytes=0-3\r\n') + ask('Range: bytes=4-8\r\nConnection: close\r\n'));
    expect((await patient.toArray()).join('')).toMatch(/\r\n\r\npipeHTTP.*\r\n\r\nlined$/s);

    const leaving = connect(Number(port), hostname);
    leaving.write(ask().repeat(5));
    await once(leaving, 'readable');
    await expect.poll(() => openDataFiles(server)).toHaveLength(1);
    leaving.destroy();
    await expect.poll(() => openDataFiles(server)).toEqual([]);
  },
);

test('a connection may have 64 requests waiting, again and again, and is closed at more', async () => {
  const server = await serveWith(DIGITS);
  const { hostname, host, port } = new URL(server.url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  let received = '';
  socket.on('data', (chunk) => (received += chunk));
  const ask = (count) =>
    socket.write(`GET /${HASH} HTTP/1.1\r\nHost: ${host}\r\n\r\n`.repeat(count));
  const answers = () => received.split('HTTP/1.1 200').length - 1;
  for (const total of [65, 130]) {
    ask(65);
    await expect.poll(answers).toBe(total);
  }
  ask(66);
  await expect.poll(() => socket.destroyed).toBe(true);
  expect(answers(), 'only the one that did not have to wait').toBe(131);
});
