import { countdownOf, KEYS } from '@buzz/bucket-index';
import { buffer } from 'node:stream/consumers';
import { encodeTime } from 'ulid';
import { describe, expect, test } from 'vitest';
import { ANN, BOB, hashOf, HOME, shelfOn } from '../../test/shelf.ts';
import { countingStore } from '../../test/stores.ts';
import { Sweeper } from '../upkeep/index.ts';

const FILE_BYTES = 10;
const hashOfFile = (n) => n.toString(16).padStart(64, '0');

/** One owner's entries and claims, as that many uploads leave them. */
function storeWith(files) {
  const store = countingStore();
  const sidecar = { ext: 'txt', mime_type: 'text/plain', size: FILE_BYTES, claimed: true };
  const row = Buffer.from(JSON.stringify({ sidecar }));
  for (let n = 0; n < files; n += 1) {
    const time = 1_700_000_000_000 + n * 60_000;
    const id = encodeTime(time) + '0'.repeat(16);
    const claim = {
      community: HOME.id,
      owner: ANN,
      sha256: hashOfFile(n),
      ext: 'txt',
      size: '10',
      id,
    };
    store.write(KEYS.claim.key(claim), Buffer.alloc(0));
    store.write(KEYS.entry.key({ ...claim, countdown: countdownOf(time) }), row);
  }
  return store;
}

describe.each([1000, 100_000])('with %i files of one owner', (files) => {
  const store = storeWith(files);

  test('a page costs one listing and one read a row, and a cursor one look more', async () => {
    const { library } = await shelfOn(store);
    const page = async (cursor, first) => {
      const rows = await library.list(HOME, ANN, { limit: 20, cursor });
      expect(rows.map(({ sha256 }) => sha256)).toEqual(
        Array.from({ length: 20 }, (_, n) => hashOfFile(first - n)),
      );
    };
    await page(undefined, files - 1);
    expect(await store.costOf(() => page(undefined, files - 1))).toMatchObject({
      list: 1,
      requests: 21,
    });
    for (const at of [30, files / 2])
      expect(await store.costOf(() => page(hashOfFile(at), at - 1))).toMatchObject({
        list: 2,
        requests: 22,
      });
  });

  test("a quota adds two requests, accepted or refused, and sees another server's work", async () => {
    const [free, limited] = [
      await shelfOn(store),
      await shelfOn(store, { quotaBytes: files * FILE_BYTES + 3 }),
    ];
    const plain = await store.costOf(() => free.upload('a'));
    await limited.upload('b');
    const accepted = await store.costOf(() => limited.upload('c'));
    expect(accepted).toMatchObject({ requests: plain.requests + 2, roundTrips: plain.roundTrips });

    const refuse = () =>
      expect(limited.upload('d')).rejects.toMatchObject({ code: 'quota_exceeded' });
    expect((await store.costOf(refuse)).requests).toBeLessThan(plain.requests);
    // Only an upload that needs the room of another server's delete has to look for it.
    await free.library.delete(HOME.id, ANN, hashOfFile(0));
    const afterDelete = await store.costOf(() => limited.upload('0123456789'));
    expect(afterDelete.requests).toBe(plain.requests + 3);
    await refuse();
  });
});

test('a new upload takes 5 round trips, and a cold read 2', async () => {
  const store = countingStore();
  const { library, upload } = await shelfOn(store, { keepsRecords: true });
  expect(await store.costOf(() => upload('new', BOB))).toMatchObject({
    roundTrips: 5,
    requests: 13,
  });
  const read = async () => buffer(await (await library.find(HOME.id, hashOf('new'))).open());
  expect(await store.costOf(read)).toMatchObject({ roundTrips: 2, requests: 6 });
});

test('servers share one sweep in each interval', async () => {
  const store = storeWith(1000);
  const [first, second] = [1, 2].map(
    () => new Sweeper(store, { maxObjects: 1e6, timeoutSecs: 60, intervalSecs: 3600 }),
  );
  await first.sweep();
  expect(await store.costOf(() => second.sweep())).toMatchObject({ list: 0, requests: 2 });
  expect(second.snapshot).toEqual(first.snapshot);
  // An interval later, whoever comes first sweeps for both.
  expect((await store.costOf(() => second.sweep())).list).toBeGreaterThan(0);
  expect((await store.costOf(() => first.sweep())).list).toBe(0);
});
