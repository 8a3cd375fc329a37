import { hasProgram, scratchFolder } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { DiskStore } from '../src/disk/index.ts';
import { S3Store } from '../src/s3/index.ts';

/** Defines a suite once for each store. Its argument opens an empty one. */
export function describeEachStore(defineSuite) {
  describe('on disk', () => {
    defineSuite(() => DiskStore.open(scratchFolder(onTestFinished)));
  });

  describe.skipIf(!hasProgram('minio'))('on MinIO', () => {
    let minio;
    beforeAll(async () => {
      minio = await startMinio();
    });
    afterAll(() => minio.stop());
    defineSuite(async () => new S3Store({ ...minio, bucket: await minio.createBucket() }));
  });
}

export async function keysOf(store, prefix = '', pageSize = 1000) {
  const listPage = store.list(prefix, pageSize);
  const keys = [];
  for (let token; ;) {
    const page = await listPage(token);
    keys.push(...page.objects.map(({ key }) => key));
    if (!page.isTruncated) return keys.toSorted((a, b) => (a < b ? -1 : 1));
    token = page.nextToken;
  }
}

/** The same store, with `before(method, key)` run ahead of each call. */
export function intercepted(store, before) {
  const methods = ['put', 'get', 'stat', 'delete'].map((method) => [
    method,
    async (key, ...rest) => {
      await before(method, key);
      return store[method](key, ...rest);
    },
  ]);
  const list = (prefix, ...rest) => {
    const listPage = store.list(prefix, ...rest);
    return async (token) => {
      await before('list', prefix);
      return listPage(token);
    };
  };
  const { listsInOrder, isRemote } = store;
  return { ...Object.fromEntries(methods), list, listsInOrder, isRemote };
}

export const sourceOf = (bytes) => ({
  size: bytes.length,
  read: async (offset, length) => bytes.subarray(offset, offset + length),
});
