import { expect, test } from 'vitest';
import { StoreError } from '../index.ts';
import { ANN, BOB, hashOf, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { countingStore, intercepted, keysOf } from '../../test/stores.ts';
import { collectGarbage, restoreClaims, takeDown, verifyStore } from './index.ts';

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

test('slices list the lists no more often, and take no sound neighbour for garbage', async () => {
  const bucket = countingStore();
  const prefixes = [];
  const store = intercepted(bucket, (method, prefix) => method === 'list' && prefixes.push(prefix));
  const { upload } = await shelfOn(bucket);
  await Promise.all(Array.from({ length: 40 }, (_, n) => upload(`text ${n}`)));
  await put(bucket, `${hashOf('text 0').slice(0, 8).padEnd(64, '0')}.txt`);
  const options = { scope: 'all', apply: false, hashesInASlice: 20 };
  expect(await collectGarbage(store, options)).toMatchObject({ waiting: 1 });
  expect(prefixes.filter((prefix) => '_lists/'.startsWith(prefix))).toEqual(['', '_lists/', '']);
});

/** Runs `meanwhile` just before an upload writes its finished entry, its last write of that key. */
async function overtakenUpload(meanwhile) {
  const store = countingStore();
  const other = await shelfOn(store);
  let writes = 0;
  const pause = (method, key) =>
    method === 'put' && key.startsWith('_lists/') && (writes += 1) === 2 && meanwhile(other);
  await (await shelfOn(intercepted(store, pause), { quotaBytes: 10 })).upload('x');
  return other;
}

test('a file that is sent twice at once leaves no row behind its delete', async () => {
  const { library, remove } = await overtakenUpload(({ upload }) => upload('x'));
  await remove('x');
  expect(await library.list(HOME, ANN)).toEqual([]);
});

test('the entry of an upload that an erasure overtook is collected', async () => {
  const { store } = await overtakenUpload((other) =>
    takeDown(other.store, hashOf('x'), { erase: true }),
  );
  await hoursLater(25, () => collectGarbage(store, { scope: 'deleted', apply: true }));
  expect(await keysOf(store)).toEqual([expect.stringMatching(/^_takedowns/)]);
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
