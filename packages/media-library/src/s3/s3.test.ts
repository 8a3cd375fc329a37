import { GetObjectCommand } from '@aws-sdk/client-s3';
import { freePort, hasProgram } from '@buzz/test-support';
import { MINIO_DOMAIN, startMinio } from '@buzz/test-support/minio';
import { randomBytes } from 'node:crypto';
import { connect, createServer as createTcpServer } from 'node:net';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { keysOf, sourceOf } from '../../test/stores.ts';
import { S3Store } from './index.ts';

const UNAVAILABLE = { name: 'StoreError', code: 'store_unavailable' };

const NGINX_502 = '<html>\r\n<body>\r\n<h1>502 Bad Gateway</h1>\r\n<hr>nginx\r\n</body>\r\n</html>';

describe.skipIf(!hasProgram('minio'))('against MinIO', () => {
  let minio;
  let bucket;
  beforeAll(async () => {
    minio = await startMinio();
    bucket = await minio.createBucket();
  });
  afterAll(() => minio.stop());

  test.each(['path', 'virtual'])(
    '%s addressing reaches the same objects',
    async (addressingStyle) => {
      const names = new Set();
      const lookup = (name, options, answer) => {
        names.add(name);
        if (options.all) answer(null, [{ address: '127.0.0.1', family: 4 }]);
        else answer(null, '127.0.0.1', 4);
      };
      const endpoint = minio.endpoint.replace('127.0.0.1', MINIO_DOMAIN);
      const store = new S3Store({ ...minio, endpoint, bucket, addressingStyle, lookup });
      await store.put(`${addressingStyle}/key`, Buffer.from('hello'), 'image/png');

      expect(await text(await store.get(`${addressingStyle}/key`))).toBe('hello');
      expect(await keysOf(store, addressingStyle)).toEqual([`${addressingStyle}/key`]);
      expect([...names]).toEqual([
        addressingStyle === 'path' ? MINIO_DOMAIN : `${bucket}.${MINIO_DOMAIN}`,
      ]);
      const stored = await minio.client.send(
        new GetObjectCommand({ Bucket: bucket, Key: `${addressingStyle}/key` }),
      );
      expect([stored.ContentType, await stored.Body.transformToString()]).toEqual([
        'image/png',
        'hello',
      ]);
    },
  );

  test('a missing bucket or a wrong secret is an error, not an absent key', async () => {
    const credentials = { ...minio.credentials, secretAccessKey: 'wrong' };
    await expect(
      new S3Store({ ...minio, bucket: 'no-such-bucket' }).get('key'),
    ).rejects.toMatchObject(UNAVAILABLE);
    await expect(new S3Store({ ...minio, bucket, credentials }).stat('key')).rejects.toMatchObject(
      UNAVAILABLE,
    );
  });

  test('a reader may pause for longer than the store may', async () => {
    await new S3Store({ ...minio, bucket }).put('paused', Buffer.alloc(20_000_000), 'video/mp4');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const stream = await new S3Store({ ...minio, bucket }).get('paused');
    await once(stream, 'readable');
    // Until its buffer is full, the download is still waiting for the store.
    while (stream.readableLength < stream.readableHighWaterMark) await setImmediate();
    vi.advanceTimersByTime(60_000);
    expect((await buffer(stream)).length).toBe(20_000_000);
  });

  /** A store that reaches MinIO through a line that breaks after each megabyte. */
  async function storeOnBadLine() {
    const proxy = createTcpServer((client) => {
      const upstream = connect(Number(new URL(minio.endpoint).port), '127.0.0.1');
      client.pipe(upstream).pipe(client);
      upstream.on('data', () => upstream.bytesRead > 1_000_000 && client.end());
      for (const socket of [client, upstream]) socket.on('error', () => {});
      client.on('close', () => upstream.destroy());
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    return new S3Store({ ...minio, bucket, endpoint: `http://127.0.0.1:${proxy.address().port}` });
  }

  test('a download that the store cuts off goes on from there, but never in another version', async () => {
    const [direct, flaky] = [new S3Store({ ...minio, bucket }), await storeOnBadLine()];
    const content = randomBytes(5_000_000);
    await direct.put('cut', content, 'video/mp4');
    expect((await buffer(await flaky.get('cut'))).equals(content)).toBe(true);
    const part = await buffer(await flaky.get('cut', { start: 7, end: 3_000_000 }));
    expect(part.equals(content.subarray(7, 3_000_001))).toBe(true);

    const begun = await flaky.get('cut');
    await once(begun, 'readable');
    await direct.put('cut', randomBytes(5_000_000), 'video/mp4');
    await expect(buffer(begun)).rejects.toMatchObject({ cause: { name: 'PreconditionFailed' } });
  });

  /** A store behind a proxy. `meddle` may answer a request itself, or give another body for it. */
  async function storeBehind(meddle) {
    async function pass(asked, answer) {
      const { method, url, headers } = asked;
      const sent = await buffer(asked);
      const body = meddle({ method, url, sent }, answer) ?? sent;
      if (answer.writableEnded || answer.destroyed) return;
      const onward = request(minio.endpoint + url, { method, headers }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      );
      onward.on('error', () => answer.destroy()).end(body);
    }
    const proxy = createServer((asked, answer) => void pass(asked, answer));
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    return new S3Store({ ...minio, bucket, endpoint: `http://127.0.0.1:${proxy.address().port}` });
  }
  const refuse = (answer, status, code, message = '') =>
    void answer
      .writeHead(status)
      .end(`<Error><Code>${code}</Code><Message>${message}</Message></Error>`);

  test.each([
    ['is cut off', 5_000_000, (_, answer) => void answer.destroy()],
    ['meets a 503', 5_000_000, (_, answer) => refuse(answer, 503, 'ServiceUnavailable')],
    ["meets a proxy's own 502", 100, (_, answer) => void answer.writeHead(502).end(NGINX_502)],
    ['conflicts with another', 100, (_, answer) => refuse(answer, 409, 'OperationAborted')],
    ['is dated wrongly', 100, (_, answer) => refuse(answer, 403, 'RequestTimeTooSkewed')],
    ['has a byte changed', 5_000_000, ({ sent }) => sent.fill(sent[9] ^ 1, 9, 10)],
    ['has a byte changed', 100, ({ sent }) => sent.fill(sent[9] ^ 1, 9, 10)],
  ])('a write that %s is sent again, at %i bytes', async (_, size, fault) => {
    let faults = 1;
    const store = await storeBehind((...call) => (faults-- > 0 ? fault(...call) : undefined));
    const content = randomBytes(size);
    await store.put('retried', sourceOf(content), 'video/mp4');
    expect((await buffer(await store.get('retried'))).equals(content)).toBe(true);
  });

  test('a write is sent again if the name server fails once', async () => {
    let faults = 1;
    const lookup = (_, { all }, answer) => {
      if (faults-- > 0) answer(Object.assign(new Error('try again'), { code: 'EAI_AGAIN' }));
      else answer(null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
    };
    const endpoint = `http://${MINIO_DOMAIN}:${new URL(minio.endpoint).port}`;
    const store = new S3Store({ ...minio, bucket, endpoint, lookup });
    await store.put('resolved', Buffer.from('x'), 'text/plain');
    expect(await text(await store.get('resolved'))).toBe('x');
  });

  test('two who write one key both succeed where the store takes one write a second, as R2 does', async () => {
    let acceptedAt = -Infinity;
    const store = await storeBehind((_, answer) => {
      if (performance.now() - acceptedAt < 1000) return refuse(answer, 429, 'TooManyRequests');
      acceptedAt = performance.now();
    });
    const writes = [1, 2].map(() => store.put('contested', Buffer.from('same'), 'text/plain'));
    await expect(Promise.all(writes)).resolves.toHaveLength(2);
  });

  test.each([
    ['Forbidden: Bucket size quota is reached, maximum total size of objects', 'store_full'],
    ['Forbidden: Object quota is reached, maximum objects for this bucket: 9', 'store_full'],
    ['Forbidden: Operation is not allowed for this key.', 'store_unavailable'],
  ])("Garage's 403 %j is %s, and is not sent again", async (message, code) => {
    let requests = 0;
    const store = await storeBehind((_, answer) => {
      requests += 1;
      refuse(answer, 403, 'AccessDenied', message);
    });
    await expect(store.put('key', Buffer.from('x'), 'a/b')).rejects.toMatchObject({ code });
    expect(requests).toBe(1);
  });

  test('sixty readers that have stopped reading do not hold up another', async () => {
    const store = new S3Store({ ...minio, bucket });
    await store.put('large', Buffer.alloc(1_000_000), 'video/mp4');
    const paused = await Promise.all(Array.from({ length: 60 }, () => store.get('large')));
    expect((await store.stat('large')).size).toBe(1_000_000);
    for (const stream of paused) stream.destroy();
  });
});

const storeAt = (port) =>
  new S3Store({
    endpoint: `http://127.0.0.1:${port}`,
    region: 'x',
    bucket: 'bucket',
    credentials: { accessKeyId: 'a', secretAccessKey: 'b' },
    timeoutMs: 200,
  });

async function portAnswering(answer) {
  const server = createServer((_, response) => answer(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test.each([
  ['down', freePort],
  ['silent', () => portAnswering(() => {})],
])('an endpoint that is %s is an error for every call', async (_, port) => {
  const store = storeAt(await port());
  const large = sourceOf(Buffer.alloc(30_000_000));
  const calls = [
    store.get('k'),
    store.stat('k'),
    store.delete('k'),
    store.list('')(),
    store.put('k', Buffer.alloc(1), 'a/b'),
    store.put('k', large, 'a/b'),
  ];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(UNAVAILABLE)));
});

test('a download that the store leaves unfinished fails', async () => {
  const store = storeAt(
    await portAnswering((response) =>
      response.writeHead(200, { 'content-length': 9 }).write('half'),
    ),
  );
  await expect(store.get('k').then(text)).rejects.toThrow(/did not answer|unavailable/);
});
