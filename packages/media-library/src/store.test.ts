import { takeInventory } from '@buzz/bucket-index';
import { randomBytes } from 'node:crypto';
import { buffer, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { StoreError } from './index.ts';
import { describeEachStore, keysOf, sourceOf } from '../test/stores.ts';

const put = (store, key, content = key) => store.put(key, Buffer.from(content), 'text/plain');
const LARGE = randomBytes(6_000_001);

describeEachStore((openStore) => {
  test('an object is read back whole, by range, and by its size and date', async () => {
    const store = await openStore();
    await put(store, 'a/b/c.txt', '0123456789');
    expect(await text(await store.get('a/b/c.txt'))).toBe('0123456789');
    expect(await text(await store.get('a/b/c.txt', { start: 0, end: 0 }))).toBe('0');
    expect(await text(await store.get('a/b/c.txt', { start: 7, end: 9 }))).toBe('789');
    const { size, modifiedAt } = await store.stat('a/b/c.txt');
    expect(size).toBe(10);
    expect(Math.abs(modifiedAt - Date.now())).toBeLessThan(60_000);
  });

  test.each([0, 1, LARGE.length])('a source of %i bytes is stored exactly', async (size) => {
    const store = await openStore();
    await store.put('key', sourceOf(LARGE.subarray(0, size)), 'video/mp4');
    expect((await buffer(await store.get('key'))).equals(LARGE.subarray(0, size))).toBe(true);
  });

  test('an absent key is undefined, and deleting it succeeds', async () => {
    const store = await openStore();
    await put(store, 'folder/key');
    await put(store, 'gone');
    await store.delete('gone');
    for (const key of ['gone', 'never/there', 'folder/key/below']) {
      expect(await store.get(key)).toBeUndefined();
      expect(await store.stat(key)).toBeUndefined();
      await store.delete(key);
    }
    expect(await store.stat('folder')).toBeUndefined();
    expect(await keysOf(store)).toEqual(['folder/key']);
  });

  test('a write that fails half way leaves the old object', async () => {
    const store = await openStore();
    await put(store, 'key', 'old');
    const read = (offset, length) =>
      offset > 1_000_000 ? Promise.reject(new Error('EIO')) : sourceOf(LARGE).read(offset, length);
    await expect(store.put('key', { size: LARGE.length, read }, 'video/mp4')).rejects.toThrow(
      StoreError,
    );
    expect(await text(await store.get('key'))).toBe('old');
    expect(await keysOf(store)).toEqual(['key']);
  });

  test('readers see one whole version while writers race', async () => {
    const store = await openStore();
    const versions = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(300_000));
    await put(store, 'key', versions[0]);
    await Promise.all(
      versions.map(async (version) => {
        await put(store, 'key', version);
        expect(versions.includes(await text(await store.get('key')))).toBe(true);
      }),
    );
  });

  test('a listing has each key under its prefix once, whatever the page size', async () => {
    const store = await openStore();
    const keys = ['_meta/a/1', '_meta/a/2', '_meta/ab/3', '_metal', 'with space é+', 'z'];
    await Promise.all(keys.map((key) => put(store, key)));
    for (const pageSize of [1, 2, 3, 6, 7]) expect(await keysOf(store, '', pageSize)).toEqual(keys);
    expect(await keysOf(store, '_meta')).toEqual(keys.slice(0, 4));
    expect(await keysOf(store, '_meta/a')).toEqual(keys.slice(0, 3));
    expect(await keysOf(store, '_meta/a/')).toEqual(keys.slice(0, 2));
    expect(await keysOf(store, 'nothing/here/')).toEqual([]);
    const shallow = await store.list('_meta/', 10, { isShallow: true })();
    expect(shallow.objects.map(({ key }) => key).sort()).toEqual(['_meta/a/', '_meta/ab/']);
    const inOrder = async (prefix, after) =>
      (await store.list(prefix, 3, { after })()).objects.map(({ key }) => key);
    expect(await inOrder('', '')).toEqual(keys.slice(0, 3));
    expect(await inOrder('', '_meta/a/1')).toEqual(keys.slice(1, 4));
    expect(await inOrder('_meta/', '_meta/a/~')).toEqual(['_meta/ab/3']);
    expect((await store.list('', 2)()).objects).toHaveLength(2);
    expect((await takeInventory(store.list('', 4))).physical).toEqual({
      objects: 6,
      bytes: Buffer.byteLength(keys.join('')),
    });
  });
});
