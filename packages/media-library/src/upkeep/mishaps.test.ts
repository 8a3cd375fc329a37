import { expect, test } from 'vitest';
import { StoreError } from '../index.ts';
import { ANN, BOB, hashOf, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { countingStore, intercepted, keysOf } from '../../test/stores.ts';
import { collectGarbage, restoreClaims, verifyStore } from './index.ts';

const ULID = '01J9W3ABCDEFGHJKMNPQRSTVWX';
const put = (store, key, text = '') => store.put(key, Buffer.from(text), 'text/plain');
const holdingOf = (text) => `_owners/${HOME.id}/${ANN}/${hashOf(text)}.bin.${text.length}.${ULID}`;
const failing = (store, isFailing) =>
  intercepted(store, (method, key) => {
    if (isFailing(method, key)) throw new StoreError('injected');
  });

test('a hash that always fails does not keep the others from being erased', async () => {
  const { store, upload, remove } = await shelfOn(await openDisk());
  const texts = 'abcdef'.split('');
  await Promise.all(texts.map((text) => upload(text).then(() => remove(text))));
  const stuck = new Set();
  const broken = failing(store, (_, key) => {
    if (stuck.size < 4 && key.startsWith('_takedowns/')) stuck.add(key);
    return stuck.has(key);
  });
  const collecting = collectGarbage(broken, { scope: 'deleted', apply: true, graceSecs: 0 });
  await expect(collecting).rejects.toThrow(StoreError);
  expect(await keysOf(store, '_meta/')).toHaveLength(4);
});

test('credentials that may not delete leave no mark, and can upload and repair', async () => {
  const disk = await openDisk();
  const { store, upload, read } = await shelfOn(failing(disk, (method) => method === 'delete'));
  await put(disk, `${hashOf('x')}.txt`, 'y');
  const collecting = collectGarbage(store, { scope: 'all', apply: true, graceSecs: 0 });
  await expect(collecting).rejects.toThrow(StoreError);
  await verifyStore(store);
  await upload('x');
  expect(await read('x')).toBe('x');
});

test('verify hides neither a blob that it could not read, nor one that was repaired under it', async () => {
  const { store, upload, read } = await shelfOn(await openDisk());
  await Promise.all([upload('far'), upload('cut')]);
  await put(store, `${hashOf('cut')}.txt`, 'c');
  await verifyStore(
    intercepted(store, async (method, key) => {
      if (method === 'get' && key === `${hashOf('far')}.txt`) throw new StoreError('injected');
      if (method === 'put' && key.includes(hashOf('cut'))) await upload('cut', BOB);
    }),
  );
  expect([await read('far'), await read('cut')]).toEqual(['far', 'cut']);
});

test('nothing stays of a blob that was cut off, sent again and deleted', async () => {
  const { store, upload, remove } = await shelfOn(await openDisk());
  await put(store, holdingOf('x'));
  await upload('x');
  await remove('x');
  await hoursLater(25, () => collectGarbage(store, { scope: 'deleted', apply: true }));
  expect(await keysOf(store)).toEqual([]);
});

test('after a restore that skipped empty files, a repair gives each file back to its owners', async () => {
  const { store, library, upload, remove, read } = await shelfOn(countingStore());
  await Promise.all([upload('x', ANN, HOME, { name: 'mine' }), upload('x', BOB), upload('y')]);
  await remove('x', BOB);
  for (const { key, size } of store.objects.values()) if (size === 0) await store.delete(key);
  const restored = await keysOf(store);
  await hoursLater(25, () => collectGarbage(store, { scope: 'all', apply: true }));
  expect(await keysOf(store)).toEqual(restored);
  expect((await verifyStore(store)).damage).toMatchObject(
    Array(2).fill({ problem: 'lost_claims' }),
  );

  expect(await restoreClaims(store)).toEqual({ owned: 2, ownerless: 0 });
  expect(await library.owned(HOME, ANN, hashOf('x'))).toMatchObject({ name: 'mine' });
  expect([await read('x'), await remove('x'), await read('x')]).toEqual(['x', true, 'deleted']);
  expect((await verifyStore(store)).damage).toEqual([]);
});

test('a restore that lacks sidecars loses nothing, and a repair serves what nobody deleted', async () => {
  const { store, upload, remove, read } = await shelfOn(countingStore());
  await Promise.all([upload('kept'), upload('deleted')]);
  await remove('deleted');
  for (const key of await keysOf(store, '_meta/')) await store.delete(key);
  await hoursLater(25, () => collectGarbage(store, { scope: 'all', apply: true }));
  expect((await keysOf(store)).filter((key) => key.includes(hashOf('deleted')))).toEqual([]);
  expect((await verifyStore(store)).damage).toEqual([
    { key: `_meta/${HOME.id}/${hashOf('kept')}.json`, problem: 'lost_sidecar' },
  ]);

  expect(await restoreClaims(store)).toEqual({ owned: 1, ownerless: 0 });
  expect(await read('kept')).toBe('kept');
  expect((await verifyStore(store)).damage).toEqual([]);
});

test('a collection that works in slices erases the same', async () => {
  const { store, upload, remove } = await shelfOn(countingStore());
  const texts = Array.from({ length: 40 }, (_, n) => `text ${n}`);
  await Promise.all(texts.slice(20).map((text) => upload(text)));
  const kept = await keysOf(store);
  await Promise.all(texts.slice(0, 10).map((text) => upload(text).then(() => remove(text))));
  await Promise.all(texts.slice(10, 20).map((text) => put(store, `${hashOf(text)}.txt`, text)));
  const options = { scope: 'all', apply: true, graceSecs: 0, hashesInASlice: 4 };
  expect((await collectGarbage(store, options)).garbage).toHaveLength(20);
  expect(await keysOf(store)).toEqual(kept);
});

test('a progress callback that rejects ends the work', async () => {
  const { store, upload } = await shelfOn(countingStore());
  await upload('x');
  const onProgress = () => Promise.reject(new Error('stop'));
  await expect(verifyStore(store, { onProgress })).rejects.toThrow('stop');
  await expect(collectGarbage(store, { scope: 'all', apply: false, onProgress })).rejects.toThrow(
    'stop',
  );
});
