import { fixture } from '@buzz/test-support';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { npubEncode } from 'nostr-tools/nip19';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  beginUpload,
  call,
  hashOf,
  newUser,
  nextAnswer,
  someone,
  upload,
} from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

const [photo, video] = ['photo.jpg', 'video.mp4'].map(fixture);
const HELLO = Buffer.from('hello');
const OTHER_HASH = '0'.repeat(64);
const filesIn = ({ folder }) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('201 when new and 200 when known, whatever type was claimed', async () => {
  const server = await serve();
  const first = await upload(server, photo, {
    headers: { 'content-type': 'text/html', 'x-sha-256': hashOf(photo) },
  });
  expect(first).toMatchObject({ status: 201, json: { type: 'image/jpeg', wasOwned: false } });
  const chunked = { path: '/media/upload', headers: { 'transfer-encoding': 'chunked' } };
  expect(await upload(server, photo, chunked)).toMatchObject({
    status: 200,
    json: { ...first.json, wasOwned: true },
  });
});

const hugeFrame = Buffer.from(photo).fill(
  0xff,
  photo.indexOf('\xff\xc0', 0, 'latin1') + 5,
  photo.indexOf('\xff\xc0', 0, 'latin1') + 9,
);

test.each(
  [
    ['400 bad_request', HELLO, { headers: { 'x-sha-256': 'abc' } }],
    ['401 token_missing', HELLO, { headers: { authorization: '' } }],
    ['401 token_wrong_hash', HELLO, { scope: { hashes: [OTHER_HASH] } }],
    ['401 token_wrong_server', HELLO, { scope: { servers: ['elsewhere.example'] } }],
    ['401 token_too_old', photo, { scope: { now: Date.now() / 1000 - 700, lifetimeSecs: 9999 } }],
    [
      '409 hash_mismatch',
      HELLO,
      { headers: { 'x-sha-256': OTHER_HASH }, scope: { hashes: [OTHER_HASH] } },
    ],
    [
      '413 file_too_large',
      Buffer.alloc(2_000_001, 'a'),
      { headers: { 'transfer-encoding': 'chunked' } },
    ],
    ['413 too_many_pixels', hugeFrame, {}],
    ['415 not_media', HELLO, { path: '/media/upload' }],
    ['415 forbidden_type', Buffer.concat([Buffer.from('\x7fELF')], 200), {}],
    ['415 unsupported_codec', fixture('refused/hevc.mp4'), {}],
    ['422 metadata_forbidden', Buffer.concat([photo, Buffer.alloc(1_000_000)]), {}],
    ['422 truncated_file', video.subarray(0, 20_000), {}],
    ['422 undecodable_image', Buffer.concat([photo.subarray(0, 5000), photo.subarray(-2)]), {}],
  ].map(([outcome, bytes, options]) => ({ outcome, bytes, options })),
)('$outcome has its reason, and leaves no file', async ({ outcome, bytes, options }) => {
  const server = await serve({ BUZZ_MAX_FILE_BYTES: '2000000' });
  const answer = await upload(server, bytes, options);
  expect(answer.outcome).toBe(outcome);
  expect(answer.headers).toMatchObject({
    'x-reason': answer.json.error,
    'access-control-allow-origin': '*',
  });
  expect(filesIn(server)).toEqual([]);
});

test('a video may have an older token than a picture', async () => {
  const scope = { now: Date.now() / 1000 - 700, lifetimeSecs: 9999 };
  expect((await upload(await serve(), video, { scope })).status).toBe(201);
});

test('a token that expires while the body is sent is still good', async () => {
  const socket = await beginUpload(await serve(), HELLO, { expect: '100-continue' });
  expect(await nextAnswer(socket)).toMatch(/^HTTP\/1.1 100/);
  vi.setSystemTime(Date.now() + 7_200_000);
  onTestFinished(() => vi.useRealTimers());
  socket.write(HELLO);
  expect(await nextAnswer(socket)).toMatch(/^HTTP\/1.1 201/);
  socket.destroy();
});

describe('on the wire', () => {
  test.each([
    [{ authorization: 'none' }, 401],
    [{ 'x-sha-256': OTHER_HASH }, 401],
    [{ 'content-length': 2 ** 33 }, 413],
  ])('%j is refused without asking for the body', async (headers, status) => {
    const socket = await beginUpload(await serve(), HELLO, { expect: '100-continue', ...headers });
    expect(await nextAnswer(socket)).toMatch(`HTTP/1.1 ${status}`);
    socket.destroy();
  });

  test.each([
    ['at once', { authorization: 'none' }, 'token_missing'],
    ['part way', {}, 'unsupported_type'],
  ])(
    'a refusal made %s reaches a client that reads only after sending everything',
    async (_, headers, code) => {
      const large = Buffer.concat([fixture('refused/phone.heic')], 80_000_000);
      const socket = (
        await beginUpload(await serve(), large, { connection: 'close', ...headers })
      ).pause();
      socket.write(large.subarray(0, 1_000_000));
      await sleep(700);
      await new Promise((resolve, reject) =>
        socket.write(large.subarray(1_000_000), (error) => (error ? reject(error) : resolve())),
      );
      expect(await text(socket)).toContain(`"code":"${code}"`);
    },
  );

  test('a body that ends early gets 400, and leaves no file', async () => {
    const server = await serve();
    const large = Buffer.alloc(3_000_000, 'a');
    const socket = await beginUpload(server, large);
    socket.end(large.subarray(0, 2_000_000));
    expect(await text(socket)).toMatch(
      /^HTTP\/1.1 400 .*Access-Control-Allow-Origin: \*.*"code":"bad_request"/s,
    );
    await vi.waitFor(
      () =>
        expect(server.logs.findLast(({ method }) => method)).toMatchObject({
          status: 400,
          code: 'wrong_length',
        }),
      10_000,
    );
    expect(filesIn(server)).toEqual([]);
  });

  test.each([
    [{ host: 'no such host' }, '400 bad_request'],
    [{ expect: 'something else' }, '200'],
    [{ authorization: 'a'.repeat(20_000) }, '431 headers_too_large'],
  ])('what Node cannot parse is answered in our form: %#', async (headers, outcome) => {
    const answer = await call(await serve(), 'GET', '/', headers);
    expect([answer.outcome, answer.headers['access-control-allow-origin']]).toEqual([outcome, '*']);
  });

  test('a request without Host is answered in our form', async () => {
    const socket = connect(Number(new URL((await serve()).url).port), '127.0.0.1');
    socket.write('GET / HTTP/1.1\r\nConnection: close\r\n\r\n');
    expect(await text(socket)).toMatch(
      /^HTTP\/1.1 400 .*Access-Control-Allow-Origin.*"bad_request"/is,
    );
  });

  test("a browser's preflight allows what BUD-01 asks", async () => {
    expect(await call(await serve(), 'OPTIONS', '/upload')).toMatchObject({
      status: 204,
      headers: {
        'access-control-allow-origin': '*',
        'access-control-allow-headers': 'Authorization, *',
        'access-control-allow-methods': 'GET, HEAD, PUT, DELETE, POST, PATCH',
      },
    });
  });
});

test.each([
  [{ 'x-content-length': '5' }, 200],
  [{ 'x-content-length': '400000000', 'x-content-type': 'application/octet-stream' }, 200],
  [{ 'x-content-length': '400000000', 'x-content-type': 'video/mp4; codecs=avc1' }, 200],
  [{ 'x-content-length': '5', 'x-content-type': 'image/apng' }, 200],
  [{ 'x-content-length': '5', 'x-content-type': 'video/mp2t' }, 200],
  [{ 'x-content-length': 'five' }, 400],
  [{ authorization: '' }, 401],
  [{ 'x-content-length': '5', 'x-sha-256': OTHER_HASH }, 401],
  [{}, 411],
  [{ 'x-content-length': '60000000', 'x-content-type': 'IMAGE/GIF' }, 413],
  [{ 'x-content-length': '8000000000' }, 413],
  [{ 'x-content-length': '5', 'x-content-type': 'image/heic' }, 415],
  [{ 'x-content-length': '5', 'x-content-type': 'application/javascript' }, 415],
])('HEAD /upload with %j is %i', async (headers, status) => {
  const authorization = await someone.token('upload', { hashes: [hashOf(HELLO)] });
  const answer = await call(await serve(), 'HEAD', '/upload', { authorization, ...headers });
  expect([answer.status, 'x-reason' in answer.headers]).toEqual([status, status !== 200]);
});

test('only members upload', async () => {
  const [second, stranger] = [newUser(), newUser()];
  const server = await serve({
    BUZZ_MEDIA_MEMBERS: `${npubEncode(someone.pubkey)}, ${second.pubkey}`,
  });
  const outcomes = [];
  for (const user of [stranger, someone, second])
    outcomes.push((await upload(server, HELLO, { user })).outcome);
  expect(outcomes).toEqual(['403 not_a_member', '201', '200']);
});

test.each([
  { 'x-forwarded-for': '8.8.8.8' },
  { 'x-forwarded-proto': 'https', host: 'tunnel.example' },
  { forwarded: 'for=8.8.8.8' },
  { 'cf-connecting-ip': '8.8.8.8' },
  { origin: 'https://localhost.example' },
  { origin: 'null' },
])(
  'until members are set, a write with %j is refused by the name of the setting',
  async (headers) => {
    const refusal = await upload(await serve(), HELLO, { headers });
    expect(refusal).toMatchObject({
      outcome: '403 members_not_set',
      json: { error: expect.stringContaining('BUZZ_MEDIA_MEMBERS') },
    });
    const open = await serve({ BUZZ_MEDIA_MEMBERS: 'anyone' });
    expect((await upload(open, HELLO, { headers: { ...headers, host: 'localhost' } })).status).toBe(
      201,
    );
  },
);

test('a page on this machine may upload under any loopback name, and a rebound name may not', async () => {
  const server = await serve();
  expect(
    (
      await upload(server, HELLO, {
        headers: { origin: 'http://localhost:5173', host: '[::1]:3000' },
      })
    ).status,
  ).toBe(201);
  expect((await upload(server, HELLO, { headers: { host: 'rebound.example' } })).status).toBe(404);
});

test('twenty files dropped at once all get in, and the next is over the rate', async () => {
  const server = await serve({ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '20' });
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, index) =>
      upload(server, Buffer.alloc(700_000, `file ${index};`)),
    ),
  );
  expect(answers.map(({ status }) => status)).toEqual(Array(20).fill(201));
  expect(await upload(server, HELLO)).toMatchObject({
    outcome: '429 rate_limited',
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
  });
  expect((await upload(server, HELLO, { user: newUser() })).status).toBe(201);
});

test('a stalled sender loses its place to the next in the queue', async () => {
  const server = await serve({ BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS: '1' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const stalled = await beginUpload(server, HELLO, { expect: '100-continue' });
  await nextAnswer(stalled);
  const queued = upload(server, photo);
  expect(await Promise.race([queued, sleep(300, 'waiting')])).toBe('waiting');

  vi.advanceTimersByTime(20_000);
  expect(await nextAnswer(stalled)).toMatch(/^HTTP\/1.1 408/);
  expect((await queued).status).toBe(201);
  vi.advanceTimersByTime(5000);
  await once(stalled.resume(), 'close');
});

test.each([`${hashOf(photo)}.jpg`, `${hashOf(photo)}.thumb.jpg`, '_uploads', '_meta'])(
  'while %s cannot be written the answer is 503 and nothing is readable, and then a retry succeeds',
  async (key) => {
    const server = await serve({ BUZZ_MEDIA_UPLOAD_RECORDS: 'true' });
    const obstacle = join(server.folder, 'objects', key);
    // The folder holds a file, since a sweep removes empty ones.
    const isFolder = !key.startsWith('_');
    if (isFolder) mkdirSync(obstacle);
    writeFileSync(isFolder ? join(obstacle, 'file') : obstacle, '');

    const failure = await upload(server, photo);
    expect(failure.outcome).toBe('503 store_unavailable');
    expect(failure.json.error).not.toContain(server.folder);
    expect(server.logs.findLast(({ method }) => method).cause.message).toContain(key);
    expect((await call(server, 'GET', `/${hashOf(photo)}`)).status).toBe(404);
    expect(readdirSync(join(server.folder, 'tmp'))).toEqual([]);

    rmSync(obstacle, { recursive: true });
    expect((await upload(server, photo)).status).toBe(201);
    expect((await call(server, 'GET', `/${hashOf(photo)}`)).bytes).toEqual(photo);
  },
);

test.each([
  [{}, {}],
  [{ BUZZ_MEDIA_UPLOAD_IP_HEADER: 'X-Real-IP' }, { ip: '8.8.4.4' }],
  [
    { BUZZ_MEDIA_UPLOAD_IP_HEADER: 'X-Real-IP', BUZZ_MEDIA_UPLOAD_PORT_HEADER: 'X-Real-Port' },
    { ip: '8.8.4.4', port: 4711 },
  ],
])('with %j the record has %j, and no address is anywhere else', async (settings, address) => {
  const server = await serve({
    BUZZ_MEDIA_MEMBERS: 'anyone',
    BUZZ_MEDIA_UPLOAD_RECORDS: 'true',
    ...settings,
  });
  const answer = await upload(server, HELLO, {
    headers: { 'x-real-ip': '8.8.4.4', 'x-real-port': '4711', 'x-forwarded-for': '8.8.8.8' },
  });
  const [record] = filesIn(server).filter((path) => path.includes('_uploads'));
  const { ip, port } = JSON.parse(readFileSync(record, 'utf8'));
  expect({ ip, port }).toEqual(address);
  const elsewhere = filesIn(server)
    .filter((path) => path !== record)
    .map((path) => readFileSync(path, 'utf8'));
  expect(JSON.stringify([elsewhere, server.logs, answer.json])).not.toMatch(/8\.8\.|Nostr /);
});
