import { GetObjectCommand } from '@aws-sdk/client-s3';
import { freePort, hasProgram } from '@buzz/test-support';
import { MINIO_DOMAIN, startMinio } from '@buzz/test-support/minio';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { keysOf } from '../testing/stores.ts';
import { S3Store } from './index.ts';

const UNAVAILABLE = { name: 'StoreError', code: 'store_unavailable' };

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

  test('sixty readers that have stopped reading do not hold up another', async () => {
    const store = new S3Store({ ...minio, bucket });
    await store.put('large', Buffer.alloc(1_000_000), 'video/mp4');
    const paused = await Promise.all(Array.from({ length: 60 }, () => store.get('large')));
    expect((await store.stat('large')).size).toBe(1_000_000);
    for (const stream of paused) stream.destroy();
  });
});

test('an endpoint that is down is an error for every call', async () => {
  const credentials = { accessKeyId: 'a', secretAccessKey: 'b' };
  const store = new S3Store({
    endpoint: `http://127.0.0.1:${await freePort()}`,
    region: 'x',
    bucket: 'bucket',
    credentials,
  });
  const calls = [
    store.get('k'),
    store.stat('k'),
    store.delete('k'),
    store.put('k', Buffer.alloc(1), 'a/b'),
    store.list('')(),
  ];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(UNAVAILABLE)));
});
