import { expect, test } from 'vitest';
import { ANN, BOB, BOT, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { countingStore, intercepted, keysOf } from '../../test/stores.ts';
import { StoreError } from '../index.ts';
import { collectGarbage } from '../upkeep/index.ts';

const PLACE = { community: HOME.id, owner: ANN, label: '1'.repeat(32) };

test('a write that failed while the store was down holds no quota', async () => {
  let isDown = false;
  const store = intercepted(await openDisk(), (method, key) => {
    if (isDown && (method === 'delete' || key.endsWith('.txt'))) throw new StoreError('injected');
  });
  const [here, elsewhere] = await Promise.all([1, 2].map(() => shelfOn(store, { quotaBytes: 10 })));
  isDown = true;
  await expect(here.upload('123456')).rejects.toThrow(StoreError);
  isDown = false;
  await here.library.checkQuota(HOME.id, ANN, { size: 10 });
  // Another server cannot tell it from an upload that is under way, for a minute.
  await expect(elsewhere.upload('abcdef')).rejects.toMatchObject({ code: 'quota_busy' });
  expect((await hoursLater(1 / 59, () => elsewhere.upload('abcdef'))).isNew).toBe(true);
});

test("an agent's files are its own, and count against its owner's quota", async () => {
  const { library, upload, remove } = await shelfOn(await openDisk(), { quotaBytes: 10 });
  const asAgent = (text) => upload(text, BOT, HOME, { sponsor: ANN });
  await Promise.all([asAgent('123456'), upload('elsewhere', BOB)]);
  await upload('7890');
  await expect(asAgent('x')).rejects.toMatchObject({ code: 'quota_exceeded' });
  await expect(upload('x')).rejects.toThrow('uses 10 of its 10');
  expect(await library.list(HOME, ANN)).toHaveLength(1);
  expect(await library.moderation.usage(HOME.id)).toEqual([
    { pubkey: BOB, files: 1, bytes: 9 },
    { pubkey: BOT, files: 1, bytes: 6, sponsor: ANN },
    { pubkey: ANN, files: 1, bytes: 4 },
  ]);
  await remove('123456', BOT);
  expect((await upload('x')).isNew).toBe(true);
});

test('a file that an owner and its agent send at once counts for both', async () => {
  const { upload } = await shelfOn(countingStore(), { quotaBytes: 10 });
  const outcomes = await Promise.allSettled([
    upload('123456'),
    upload('123456', BOT, HOME, { sponsor: ANN }),
  ]);
  expect(outcomes.map(({ reason }) => reason?.code)).toContain('quota_busy');
});

test('a file that is sent again, long after a failure, holds its room', async () => {
  const store = countingStore();
  const { library } = await shelfOn(store, { quotaBytes: 10 });
  let beforeBlob = () => Promise.reject(new StoreError('injected'));
  const failing = intercepted(store, (method, key) => {
    if (method === 'delete') throw new StoreError('injected');
    return method === 'put' && key.endsWith('.txt') && beforeBlob();
  });
  const { upload } = await shelfOn(failing, { quotaBytes: 10 });
  await expect(upload('123456')).rejects.toThrow(StoreError);
  let outcome;
  beforeBlob = async () => {
    outcome = await library.checkQuota(HOME.id, ANN, { size: 5 }).catch(({ code }) => code);
  };
  await hoursLater(1, () => upload('123456'));
  expect(outcome).toBe('quota_busy');
});

test('an unfinished upload holds its room, but not against itself', async () => {
  const { store, library, upload } = await shelfOn(await openDisk(), { quotaBytes: 10 });
  const part = await library.parts.reserve({ ...PLACE, size: 6 });
  expect(await library.parts.find(PLACE)).toEqual(part);
  expect(await library.parts.find({ ...PLACE, owner: BOB })).toBeUndefined();
  await expect(upload('12345')).rejects.toMatchObject({ code: 'quota_busy' });
  await expect(library.parts.reserve({ ...PLACE, size: 5 })).rejects.toThrow('hold 6 more');

  await store.put(`_tus/${part.id}.info`, Buffer.from('{}'));
  await upload('123456', ANN, HOME, { reservation: part.id });
  await library.parts.release(part.id);
  expect([await library.parts.find(PLACE), await keysOf(store, '_tus/')]).toEqual([undefined, []]);
  expect((await upload('7890')).isNew).toBe(true);
});

test('an unfinished upload expires after a day', async () => {
  const { store, library } = await shelfOn(await openDisk(), { quotaBytes: 10 });
  const { id } = await library.parts.reserve({ ...PLACE, size: 10 });
  await store.put(`_tus/${id}`, Buffer.from('half'));
  const collect = () => collectGarbage(store, { scope: 'deleted', apply: true });
  expect((await hoursLater(23, collect)).expired).toBe(0);
  await hoursLater(25, async () => {
    expect(await library.parts.find(PLACE)).toBeUndefined();
    await library.checkQuota(HOME.id, ANN, { size: 10 });
    await collect();
  });
  expect(await keysOf(store)).toEqual([]);
});

test('without a quota, a key may have 64 unfinished uploads', async () => {
  const { library } = await shelfOn(countingStore());
  const reserve = () => library.parts.reserve({ ...PLACE, size: 1 });
  await Promise.all(Array.from({ length: 64 }, reserve));
  await expect(reserve()).rejects.toMatchObject({ code: 'too_many_unfinished' });
});
