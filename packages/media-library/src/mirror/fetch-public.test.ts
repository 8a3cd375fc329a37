import { freePort } from '@buzz/test-support';
import { once } from 'node:events';
import { connect, Socket } from 'node:net';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { BLOB, internet, OTHER_PUBLIC, PUBLIC, PUBLIC_V6, sendBlob } from '../../test/internet.ts';

const raw = (text) => (request) => request.socket.end(text);
const OK = 'HTTP/1.1 200 OK\r\n';
const silence = () => undefined;
const begin = (_request, response) => response.write(Buffer.alloc(4096));

test.each([
  [`${OK}Content-Length: 4\r\n\r\nblob`, 4],
  [`${OK}Content-Length: 4\r\nContent-Encoding: Identity\r\n\r\nblob`, 4],
  [`${OK}Transfer-Encoding: chunked\r\n\r\n4\r\nblob\r\n0\r\n\r\n`, undefined],
  [`HTTP/1.1 103 Early Hints\r\n\r\n${OK}\r\nblob`, undefined],
])('%j is a file of just the limit', async (answer, size) => {
  const web = await internet(raw(answer));
  const { body, declaredSize } = await web.open(undefined, { maxBytes: 4 });
  expect([String(await buffer(body)), declaredSize]).toEqual(['blob', size]);
  expect(web.isDisconnected()).toBe(true);
  expect(await web.refusal(undefined, { maxBytes: 3 })).toBe(
    'too_large: The file is larger than the limit of 3 bytes.',
  );
});

test.each([
  ['HTTP/1.1 404 Its own words\r\n\r\n', 'The origin answered with status 404.'],
  ['HTTP/1.1 206 Partial Content\r\n\r\nbl', 'The origin answered with status 206.'],
  ['HTTP/1.1 302 Found\r\n\r\n', 'The origin answered with status 302.'],
  [
    'HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n',
    'origin.test gave no HTTP answer.',
  ],
  ['', 'origin.test gave no HTTP answer.'],
  ['220 a mail server\r\n', 'origin.test gave no HTTP answer.'],
  [`${OK}X: ${'x'.repeat(20_000)}\r\n\r\n`, 'origin.test gave no HTTP answer.'],
  [`${OK}Content-Length: -1\r\n\r\n`, 'origin.test gave no HTTP answer.'],
  [`${OK}Content-Length: 9\r\n\r\nblob`, 'The origin broke off before the end of the file.'],
  [
    `${OK}Transfer-Encoding: chunked\r\n\r\n4\r\nblob\r\n`,
    'The origin broke off before the end of the file.',
  ],
])('unusable answer %#', async (answer, message) => {
  const web = await internet(raw(answer));
  expect(await web.refusal()).toBe(`origin_failed: ${message}`);
  expect(web.isDisconnected()).toBe(true);
});

test.each([{ 'content-encoding': 'gzip' }, { 'transfer-encoding': 'gzip, chunked' }])(
  'a body with %j is neither inflated nor taken for the file',
  async (headers) => {
    const web = await internet((_request, response) =>
      response.writeHead(200, headers).end(gzipSync(BLOB)),
    );
    expect(await web.refusal()).toMatch(/^origin_failed: The origin compressed the file/);
    expect(web.requests[0].headers['accept-encoding']).toBe('identity');
  },
);

test('a size over the limit is refused before any of the body', async () => {
  const web = await internet((_request, response) =>
    response.writeHead(200, { 'content-length': 2 ** 40 }).flushHeaders(),
  );
  await expect(web.open()).rejects.toMatchObject({ code: 'too_large' });
  expect(web.isDisconnected()).toBe(true);
});

test('an endless body is cut off at the limit', async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(65_536)) });
  const web = await internet((_request, response) => endless.pipe(response));
  const { body } = await web.open();
  let received = 0;
  await expect(async () => {
    for await (const chunk of body) received += chunk.length;
  }).rejects.toMatchObject({ code: 'too_large' });
  expect(received).toBeLessThanOrEqual(1_000_000);
  expect(web.isDisconnected()).toBe(true);
});

describe('the caller ends the fetch', () => {
  const reason = new Error('The caller left.');

  test('by closing it unread, or by leaving its body', async () => {
    const web = await internet(begin);
    (await web.open()).close();
    const chunks = (await web.open()).body[Symbol.asyncIterator]();
    await chunks.next();
    await chunks.return();
    expect(web.isDisconnected()).toBe(true);
  });

  test('before it starts', async () => {
    const web = await internet();
    await expect(web.open(undefined, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    expect(web.lookups).toEqual([]);
  });

  test('while it waits for the answer', async () => {
    const caller = new AbortController();
    const web = await internet(() => caller.abort(reason));
    await expect(web.open(undefined, { signal: caller.signal })).rejects.toBe(reason);
    expect(web.isDisconnected()).toBe(true);
  });

  test('in a body that only the end of the connection would end', async () => {
    const caller = new AbortController();
    const web = await internet((request) => request.socket.write(`${OK}\r\nbl`));
    const reading = buffer((await web.open(undefined, { signal: caller.signal })).body);
    caller.abort(reason);
    await expect(reading).rejects.toBe(reason);
    expect(web.isDisconnected()).toBe(true);
  });
});

describe('time', () => {
  beforeEach(
    () => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }),
  );
  afterEach(() => void vi.useRealTimers());

  test('an address that refuses or stays silent gives way to the next', async () => {
    const web = await internet(sendBlob, { 'origin.test': [OTHER_PUBLIC, PUBLIC_V6, PUBLIC] });
    const closedPort = await freePort();
    const reachable = { ...web.network };
    web.network.connect = (address, port) => {
      if (address === OTHER_PUBLIC) return connect(closedPort, '127.0.0.1');
      if (address === PUBLIC) return reachable.connect(address, port);
      setImmediate(() => vi.advanceTimersByTime(5000));
      return new Socket();
    };
    expect(await web.download()).toEqual(BLOB);
    expect(await web.refusal(`http://${OTHER_PUBLIC}/`)).toBe(
      `origin_failed: ${OTHER_PUBLIC} takes no connection.`,
    );
    expect(vi.getTimerCount()).toBe(0);
  });

  test('the name server has 30 s', async () => {
    const web = await internet(sendBlob, { 'origin.test': () => new Promise(silence) });
    const refusal = web.refusal();
    await vi.advanceTimersByTimeAsync(30_000);
    expect(await refusal).toBe('origin_failed: The origin did not answer within 30 s.');
  });

  test('so have the headers', async () => {
    const web = await internet((request) => request.socket.write(OK));
    const refusal = web.refusal();
    await once(web.server, 'request');
    await vi.advanceTimersByTimeAsync(30_000);
    expect(await refusal).toBe('origin_failed: The origin did not answer within 30 s.');
    expect(web.isDisconnected()).toBe(true);
  });

  test.each([
    [1, 'The origin stalled before the end of the file.', 20],
    [4096, 'The origin took more than 15 minutes to send the file.', 900],
  ])('%i bytes every 10 s end with: %s', async (size, message, seconds) => {
    let sender;
    const web = await internet((_request, response) => (sender = response).flushHeaders());
    const chunks = (await web.open()).body[Symbol.asyncIterator]();
    const start = performance.now();
    let failure;
    while (!failure) {
      const next = chunks.next().catch((error) => (failure = error));
      await vi.advanceTimersByTimeAsync(10_000);
      sender.write(Buffer.alloc(size));
      await next;
    }
    expect(failure).toMatchObject({ code: 'origin_failed', message });
    expect(performance.now() - start).toBe(seconds * 1000);
    expect(web.isDisconnected()).toBe(true);
  });
});
