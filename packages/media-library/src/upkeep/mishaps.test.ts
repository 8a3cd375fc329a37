import { expect, test } from 'vitest';
import { StoreError } from '../index.ts';
import { ANN, BOB, hashOf, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { intercepted, keysOf } from '../../test/stores.ts';
import { collectGarbage, verifyStore } from './index.ts';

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
