import { countdownOf, KEYS } from '@buzz/bucket-index';
import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { encodeTime } from 'ulid';
import { describe, expect, test } from 'vitest';
import { ANN, AWAY, BOB, BOT, hashOf, HOME, hoursLater, shelfOn } from '../../test/shelf.ts';
import { countingStore, keysOf } from '../../test/stores.ts';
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
  /** A server without a quota, and one that has seen the owner and leaves this much room. */
  async function serversWith(room) {
    const free = await shelfOn(store);
    const used = (await free.library.moderation.usage(HOME.id)).map(({ bytes }) => bytes);
    const limited = await shelfOn(store, { quotaBytes: used.reduce((a, b) => a + b) + room });
    await limited.library.checkQuota(HOME.id, ANN, { size: 0 });
    return { free, limited, plain: await store.costOf(() => free.upload(randomUUID(), BOB, AWAY)) };
  }
  const refusalOf = (upload) => () =>
    expect(upload()).rejects.toMatchObject({ code: 'quota_exceeded' });

  test('a page costs one listing and one read a row, and a cursor from elsewhere one look more', async () => {
    const { library } = await shelfOn(store);
    const costOfPage = (first, cursor) =>
      store.costOf(async () => {
        const rows = await library.list(HOME, ANN, { limit: 20, cursor });
        expect(rows.map(({ sha256 }) => sha256)).toEqual(
          Array.from({ length: 20 }, (_, n) => hashOfFile(first - n)),
        );
      });
    const after = (file) => costOfPage(file - 1, hashOfFile(file));
    // The first looks for an earlier release's keys too.
    expect(await costOfPage(files - 1)).toMatchObject({ list: 2, requests: 22 });
    expect(await costOfPage(files - 1)).toMatchObject({ list: 1, requests: 21 });
    expect(await after(files - 20)).toMatchObject({ list: 1, requests: 21 });
    for (const file of [60, files / 2]) {
      expect(await after(file)).toMatchObject({ list: 2, requests: 22 });
      expect(await after(file - 20)).toMatchObject({ list: 1, requests: 21 });
    }
  });

  test('a quota adds two requests, up to its last byte, and a refusal writes nothing', async () => {
    const { limited, plain } = await serversWith(2);
    const { requests, roundTrips } = plain;
    const expectTwoMore = async (text) =>
      expect(await store.costOf(() => limited.upload(text))).toMatchObject({
        requests: requests + 2,
        roundTrips,
      });
    await expectTwoMore('a');
    await expectTwoMore('b');
    // Three are those that every upload begins with.
    const refused = await store.costOf(refusalOf(() => limited.upload('c')));
    expect(refused).toMatchObject({ requests: 3 + 2, put: 0, delete: 0 });
    await limited.remove('a');
    await expectTwoMore('c');
  });

  test("an upload that needs the room of another server's delete takes one request more", async () => {
    const { free, limited, plain } = await serversWith(0);
    await free.library.delete(HOME.id, ANN, hashOfFile(0));
    const { requests } = await store.costOf(() => limited.upload('0123456789'));
    expect(requests).toBe(plain.requests + 3);
    await refusalOf(() => limited.upload('d'))();
  });

  test('no upload that fits waits for the hourly count, and none is refused by an old one', async () => {
    const { free, limited, plain } = await serversWith(1);
    const { limited: idle } = await serversWith(1);
    await free.library.delete(HOME.id, ANN, hashOfFile(1));
    for (const key of await keysOf(store, '_released/')) await store.delete(key);
    await hoursLater(2, async () => {
      expect((await store.costOf(() => limited.upload('e'))).roundTrips).toBe(plain.roundTrips);
      await idle.library.checkQuota(HOME.id, ANN, { size: FILE_BYTES });
      // The other count began first, and so has ended too.
      const after = await store.costOf(() => limited.upload('9876543210'));
      expect(after.requests).toBe(plain.requests + 2);
    });
  });

  test('each agent adds one listing, and no round trip', async () => {
    const { free, limited, plain } = await serversWith(3);
    for (const agent of [BOB, BOT]) await free.upload('f', agent, HOME, { sponsor: ANN });
    await limited.library.checkQuota(HOME.id, ANN, { size: 0 });
    expect(await store.costOf(() => limited.upload('g'))).toMatchObject({
      requests: plain.requests + 2 + 2,
      roundTrips: plain.roundTrips,
    });
    await refusalOf(() => limited.upload('h'))();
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
