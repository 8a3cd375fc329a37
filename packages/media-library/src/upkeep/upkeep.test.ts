import { fixture } from '@buzz/test-support';
import { npubEncode } from 'nostr-tools/nip19';
import { describe, expect, test } from 'vitest';
import { StoreError } from '../index.ts';
import {
  ANN,
  AWAY,
  BOB,
  hashOf,
  HOME,
  hoursLater,
  openDisk,
  shelfOn,
  storeUnowned,
} from '../../test/shelf.ts';
import { describeEachStore, intercepted, keysOf } from '../../test/stores.ts';
import {
  collectGarbage,
  dismissReports,
  listReports,
  listTakedowns,
  Sweeper,
  takeDown,
  undoTakedown,
  verifyStore,
} from './index.ts';

const photo = fixture('photo.jpg');
const ULID = '01J9W3ABCDEFGHJKMNPQRSTVWX';
const AT_ONCE = { scope: 'all', apply: true, graceSecs: 0 };
const put = (store, key, size = 0) => store.put(key, Buffer.alloc(size, 'x'), 'text/plain');

describeEachStore((openStore) => {
  test('no upload, delete or collection makes a blob without owners disappear', async () => {
    const { store, upload, remove, read } = await shelfOn(await openStore(), { policy: 'buzz' });
    await storeUnowned(store, 'old');
    const before = await keysOf(store);
    expect(await remove('old')).toBe(false);
    for (const community of [HOME, AWAY]) {
      await upload('old', ANN, community);
      expect(await remove('old', ANN, community)).toBe(true);
    }
    await collectGarbage(store, AT_ONCE);
    expect(await read('old')).toBe('old');
    expect(await keysOf(store)).toEqual(before);
  });

  test('an erasure takes every part of a blob from every owner, for good', async () => {
    const { store, upload } = await shelfOn(await openStore());
    await Promise.all([
      upload(photo),
      upload(photo, BOB, AWAY),
      put(store, `${hashOf(photo)}.JPEG`),
    ]);
    await put(store, `${hashOf(photo)}.tar.gz`);
    expect(await takeDown(store, hashOf(photo), { erase: true })).toMatchObject({ objects: 9 });
    expect((await keysOf(store)).filter((key) => !/^_(takedowns|erasing)/.test(key))).toEqual([
      `${hashOf(photo)}.tar.gz`,
    ]);
    expect(await undoTakedown(store, hashOf(photo))).toBe('erased');
    await expect(upload(photo)).rejects.toMatchObject({ code: 'taken_down' });
  });

  test('the inventory of every anomaly is as worked out by hand, over many pages', async () => {
    const store = await openStore();
    const [shared, twice, orphan, lost, bare] = '12345'.split('').map((digit) => digit.repeat(64));
    const claim = `bin.16.${ULID}`;
    // Powers of two, so each sum says exactly which objects it holds.
    const objects = {
      [`${shared}.jpg`]: 1,
      [`${shared}.thumb.jpg`]: 2,
      [`_meta/${HOME.id}/${shared}.json`]: 4,
      [`_meta/${AWAY.id}/${shared}.json`]: 8,
      [`${twice}.bin`]: 16,
      [`${twice}.PDF`]: 32,
      [`_meta/${HOME.id}/${twice}.json`]: 64,
      [`${orphan}.png`]: 128,
      [`${orphan}.thumb.jpg`]: 256,
      [`_meta/${AWAY.id}/${lost}.json`]: 512,
      [`${bare}.thumb.jpg`]: 1024,
      [`_uploads/${HOME.id}/${orphan}/${ULID}.json`]: 2048,
      [`_takedowns/${bare}/${ULID}.hidden.json`]: 4096,
      [`_claims/${twice}/${HOME.id}.${ANN}.${claim}`]: 0,
      [`_owners/${HOME.id}/${ANN}/${twice}.${claim}`]: 0,
      [`_meta/${HOME.id.toUpperCase()}x/${orphan}.json`]: 8192,
      'some folder/notes é.txt': 16_384,
    };
    await Promise.all(Object.entries(objects).map(([key, size]) => put(store, key, size)));

    let pages = 0;
    const list = (prefix) => intercepted(store, () => (pages += 1)).list(prefix, 3);
    const sweeper = new Sweeper({ list }, { maxObjects: 17, timeoutSecs: 60 });
    await sweeper.sweep();
    const inventory = {
      physical: { objects: 17, bytes: 32_767 },
      logical: { objects: 4, bytes: 2 * (1 + 2) + 16 + 32 },
      communities: {
        [HOME.id]: { objects: 2, bytes: 1 + 2 + 16 + 32 },
        [AWAY.id]: { objects: 2, bytes: 1 + 2 },
      },
      orphanBlobs: { hashes: 1, bytes: 128 },
      orphanSidecars: 1,
      multiVariant: { hashes: 1, bytes: 16 + 32 },
      unknown: { objects: 2, bytes: 8192 + 16_384 },
    };
    expect([pages, sweeper.snapshot.inventory]).toEqual([6, inventory]);

    await put(store, 'one too many');
    await expect(sweeper.sweep()).rejects.toMatchObject({ code: 'too_many_objects' });
    expect(sweeper).toMatchObject({
      snapshot: { inventory },
      failures: 1,
      lastAttempt: { isOk: false },
    });
  });
});

describe('garbage collection', () => {
  async function withGarbage() {
    const shelf = await shelfOn(await openDisk());
    await shelf.upload('kept');
    await put(shelf.store, `_claims/${hashOf('orphan')}/unknown`);
    const lasting = await keysOf(shelf.store);
    await shelf.upload(photo);
    await shelf.remove(photo);
    await put(shelf.store, `${hashOf('orphan')}.bin`, 6);
    return { ...shelf, lasting, all: await keysOf(shelf.store) };
  }

  test('waits for the grace period, and takes orphans only when asked', async () => {
    const { store, lasting, all } = await withGarbage();
    const collect = (hours, scope, apply = true) =>
      hoursLater(hours, () => collectGarbage(store, { scope, apply }));
    expect(await collect(23, 'all')).toEqual({
      garbage: [],
      waiting: 2,
      abandonedMarks: 0,
      expired: 0,
    });
    const { garbage } = await collect(25, 'all', false);
    expect(await keysOf(store)).toEqual(all);

    const [deleted] = (await collect(25, 'deleted')).garbage;
    expect(deleted).toMatchObject({ sha256: hashOf(photo), reason: 'deleted', objects: 4 });
    expect(await keysOf(store)).toHaveLength(lasting.length + 1);
    const [orphan] = (await collect(25, 'all')).garbage;
    expect(orphan).toEqual({ sha256: hashOf('orphan'), reason: 'orphan', objects: 1, bytes: 6 });
    expect(new Set(garbage)).toEqual(new Set([deleted, orphan]));
    expect(await keysOf(store)).toEqual(lasting);
  });

  test.each([
    ['fails', () => Promise.reject(new StoreError('injected'))],
    ['is cut short', async () => ({ objects: [], isTruncated: true })],
  ])('removes nothing if a listing %s', async (_, secondPage) => {
    const { store, all } = await withGarbage();
    for (const broken of [/^$/, /^_meta/, /^_claims/]) {
      const list = (prefix) => (token) =>
        broken.test(prefix)
          ? token
            ? secondPage()
            : store
                .list(prefix)()
                .then((page) => ({ ...page, isTruncated: true, nextToken: 'more' }))
          : store.list(prefix)();
      const collecting = collectGarbage({ ...intercepted(store, () => {}), list }, AT_ONCE);
      await expect(collecting).rejects.toMatchObject({
        name: expect.stringMatching(/^(Store|Sweep)Error$/),
      });
      expect(await keysOf(store)).toEqual(all);
    }
  });

  test('leaves a young mark and a young claim even without grace, and expires them later', async () => {
    const { store, upload } = await shelfOn(await openDisk());
    await put(store, `_marks/${hashOf('x')}/${ULID}`);
    await put(store, `_claims/${hashOf('y')}/${HOME.id}.${ANN}.bin.1.${ULID}`);
    await put(store, `${hashOf('y')}.bin`, 1);
    const all = await keysOf(store);
    await collectGarbage(store, AT_ONCE);
    expect(await keysOf(store)).toEqual(all);
    await expect(upload('x')).rejects.toMatchObject({
      code: 'store_unavailable',
      cause: { message: expect.stringContaining('mark') },
    });

    await hoursLater(2, () => collectGarbage(store, AT_ONCE));
    expect(await keysOf(store)).toEqual([]);
    expect((await upload('x')).isNew).toBe(true);
  });

  test('keeps the bytes behind a damaged sidecar, also after an upload and a delete', async () => {
    const { store, upload, remove, read } = await shelfOn(await openDisk());
    await storeUnowned(store, 'old');
    await put(store, `_meta/${HOME.id}/${hashOf('old')}.json`, 1);
    expect((await collectGarbage(store, AT_ONCE)).garbage).toEqual([]);
    await upload('old');
    await remove('old');
    await collectGarbage(store, AT_ONCE);
    expect(await read('old')).toBe('old');
  });
});

test('a takedown hides a blob and its thumbnail everywhere, records attempts, and can be undone', async () => {
  const { store, library, upload, read } = await shelfOn(await openDisk());
  await Promise.all([upload(photo), upload(photo, ANN, AWAY)]);
  await takeDown(store, hashOf(photo), { reason: 'notice 7' });
  expect([await read(photo), await read(photo, AWAY, 'thumbnail')]).toEqual([
    'taken_down',
    'taken_down',
  ]);
  expect(await library.list(HOME, ANN)).toEqual([]);
  await expect(upload(photo, BOB, AWAY)).rejects.toMatchObject({ code: 'taken_down' });
  expect(await listTakedowns(store)).toMatchObject([
    {
      reason: 'notice 7',
      isErased: false,
      attempts: [{ host: 'b.example', uploader: npubEncode(BOB) }],
    },
  ]);

  await hoursLater(25, () => collectGarbage(store, AT_ONCE));
  expect(await undoTakedown(store, hashOf(photo))).toBe('undone');
  expect(await undoTakedown(store, hashOf(photo))).toBe('not_taken_down');
  expect(await read(photo)).toBe(String(photo));
});

test('verify finds each kind of damage, and uploading again repairs it', async () => {
  const { store, upload, read } = await shelfOn(await openDisk());
  const files = ['sound', 'rotten', 'gone', 'torn', photo];
  await Promise.all(files.map((file) => upload(file)));
  await put(store, `${hashOf('rotten')}.txt`, 'rotten'.length);
  await store.delete(`${hashOf('gone')}.txt`);
  await store.delete(`${hashOf(photo)}.thumb.jpg`);
  await put(store, `_meta/${HOME.id}/${hashOf('torn')}.json`, 1);

  expect(new Set((await verifyStore(store)).damage)).toEqual(
    new Set([
      { key: `${hashOf('rotten')}.txt`, problem: 'wrong_hash' },
      { key: `${hashOf('gone')}.txt`, problem: 'missing' },
      { key: `${hashOf(photo)}.thumb.jpg`, problem: 'missing' },
      { key: `_meta/${HOME.id}/${hashOf('torn')}.json`, problem: 'unreadable' },
    ]),
  );
  expect([await read('sound'), await read('rotten')]).toEqual(['sound', 'damaged']);
  await Promise.all(files.map((file) => upload(file, BOB)));
  expect([await read('rotten'), await keysOf(store, '_damaged/')]).toEqual(['rotten', []]);
  expect(await verifyStore(store)).toEqual({ blobs: 5, bytes: 19 + photo.length, damage: [] });
});

test('a blob keeps one report for each reporter, and a hundred at most', async () => {
  const { store, library, upload } = await shelfOn(await openDisk());
  const sha256 = (await upload('x')).descriptor.sha256;
  const report = (pubkey, content, community = HOME) =>
    library.report(community.id, {
      event: { pubkey, content, tags: [['x', sha256, 'spam']] },
      hashes: [sha256, hashOf('absent')],
    });
  expect(await report(ANN, 'not here', AWAY)).toBe(false);
  for (const text of ['first', 'second']) await report(ANN, text);
  expect(await listReports(store)).toMatchObject([
    { sha256, reporter: ANN, type: 'spam', text: 'second' },
  ]);

  await Promise.all(Array.from({ length: 99 }, (_, n) => report(hashOf(String(n)), '')));
  await expect(report(BOB, 'late')).rejects.toMatchObject({ code: 'too_many_reports' });
  expect(await dismissReports(store, sha256)).toBe(100);
  expect(await listReports(store)).toEqual([]);
});
