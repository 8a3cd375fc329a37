import { hasProgram, scratchFolder } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { Readable } from 'node:stream';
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

/** A bucket in memory that lists as S3 does, and counts its requests and their round trips. */
export function countingStore() {
  const objects = new Map();
  let sorted;
  let waiting = [];
  const counts = { put: 0, get: 0, stat: 0, delete: 0, list: 0, roundTrips: 0 };
  // All calls that are made before anything else can happen share one round trip.
  const call = (method, effect) =>
    new Promise((resolve) => {
      counts[method] += 1;
      if (waiting.push(() => resolve(effect())) > 1) return;
      setImmediate(() => {
        const batch = waiting;
        waiting = [];
        counts.roundTrips += 1;
        for (const answer of batch) answer();
      });
    });
  const firstAfter = (key) => {
    sorted ??= [...objects.keys()].sort((a, b) => (a < b ? -1 : 1));
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] > key) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  function write(key, bytes) {
    if (!objects.has(key)) sorted?.splice(firstAfter(key), 0, key);
    objects.set(key, { key, bytes, size: bytes.length, modifiedAt: new Date(Date.now()) });
  }
  function page(prefix, pageSize, after) {
    const start = firstAfter(after > prefix ? after : prefix);
    const keys = sorted.slice(start, start + pageSize + 1).filter((key) => key.startsWith(prefix));
    const listed = keys.slice(0, pageSize).map((key) => objects.get(key));
    return { objects: listed, isTruncated: keys.length > pageSize, nextToken: listed.at(-1)?.key };
  }
  return {
    listsInOrder: true,
    isRemote: true,
    objects,
    write,
    async put(key, content) {
      const bytes = content.read ? await content.read(0, content.size) : content;
      await call('put', () => write(key, Buffer.from(bytes)));
    },
    get: (key) =>
      call('get', () => (objects.has(key) ? Readable.from([objects.get(key).bytes]) : undefined)),
    stat: (key) => call('stat', () => objects.get(key)),
    delete: (key) =>
      call('delete', () => {
        if (objects.delete(key)) sorted?.splice(firstAfter(key) - 1, 1);
      }),
    list:
      (prefix, pageSize = 1000, { after = '' } = {}) =>
      (token) =>
        call('list', () => page(prefix, pageSize, token ?? after)),
    /** What some work asks of the store. */
    async costOf(work) {
      for (const name of Object.keys(counts)) counts[name] = 0;
      await work();
      const { roundTrips: _, ...requests } = counts;
      return { ...counts, requests: Object.values(requests).reduce((sum, count) => sum + count) };
    },
  };
}
