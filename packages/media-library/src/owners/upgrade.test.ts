import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ANN, BOB, hashOf, HOME, shelfOn } from '../../test/shelf.ts';
import { countingStore, describeEachStore, intercepted, keysOf } from '../../test/stores.ts';
import { StoreError } from '../index.ts';
import * as upkeep from '../upkeep/index.ts';

// Every object that the release f7a8db1 wrote for a few uploads, and the lists that it then gave.
const { objects, lists } = JSON.parse(
  readFileSync(new URL('../../test/store-of-f7a8db1.json', import.meta.url)),
);
const GC = { scope: 'all', apply: true, graceSecs: 0 };

async function filled(store, isCopied = () => true) {
  const copy = ([key, base64]) =>
    isCopied(base64) && store.put(key, Buffer.from(base64, 'base64'), 'application/octet-stream');
  await Promise.all(Object.entries(objects).map(copy));
  return store;
}

async function expectWhole(store) {
  const { library } = await shelfOn(store);
  for (const { community, owner, rows } of lists) {
    expect(await library.list(community, owner)).toEqual(rows);
    for (const { sha256 } of rows)
      expect(hashOf(await buffer(await (await library.find(community.id, sha256)).open()))).toBe(
        sha256,
      );
  }
}

describeEachStore((openStore) => {
  test('a store written by f7a8db1 opens whole', async () => {
    const store = await filled(await openStore());
    const { library, upload, remove, read } = await shelfOn(store, { quotaBytes: 53 });
    await expect(upload('12')).rejects.toThrow('uses 52 of its 53');
    await expectWhole(store);
    expect([await read('deleted'), await read('hidden')]).toEqual(['deleted', 'taken_down']);
    expect(await upkeep.listReports(store)).toMatchObject([{ reporter: BOB, text: 'spam' }]);
    expect(await upkeep.listTakedowns(store)).toMatchObject([
      { reason: 'notice 7', attempts: [{}] },
    ]);
    expect((await upkeep.verifyStore(store)).damage).toEqual([]);

    const { garbage } = await upkeep.collectGarbage(store, GC);
    expect(garbage).toMatchObject([{ sha256: hashOf('deleted') }]);
    expect(await keysOf(store, '_owners/')).toEqual([]);
    await expectWhole(store);

    // Text that was stored as .bin keeps its link.
    expect((await upload('twice')).descriptor.url).toMatch(/\.bin$/);
    await upkeep.undoTakedown(store, hashOf('hidden'));
    expect(await library.list(HOME, ANN)).toHaveLength(4);
    await remove('twice');
    await upkeep.collectGarbage(store, GC);
    const left = (await keysOf(store)).filter((key) => key.includes(hashOf('twice')));
    expect(left.filter((key) => !/^_(uploads|reports)/.test(key))).toEqual([]);
  });
});

test('an upgrade that is cut off at any write is finished by the next', async () => {
  for (let writes = 0, isCut = true; isCut; writes += 1) {
    const store = await filled(countingStore());
    let left = writes;
    const dying = intercepted(store, (method) => {
      if (['put', 'delete'].includes(method) && left-- <= 0) throw new StoreError('injected');
    });
    await upkeep.collectGarbage(dying, { scope: 'deleted', apply: true }).catch(() => {});
    isCut = left < 0;
    await expectWhole(store);
  }
});

test('if a restore skipped its empty files, nothing is erased and a repair serves them again', async () => {
  const store = await filled(countingStore(), (content) => content !== '');
  const { upload, remove, read } = await shelfOn(store);
  const { damage } = await upkeep.verifyStore(store);
  expect(damage.map(({ problem }) => problem)).toEqual(Array(6).fill('lost_claims'));
  // Bob's delete is not that of Ann, whose claim is lost.
  await upload('twice', BOB);
  await remove('twice', BOB);
  await upkeep.collectGarbage(store, GC);
  expect(await upkeep.restoreClaims(store)).toEqual({ owned: 0, ownerless: 5 });
  await upkeep.collectGarbage(store, GC);
  expect([await read('twice'), await read('shared')]).toEqual(['twice', 'shared']);
  expect((await upkeep.verifyStore(store)).damage).toEqual([]);
});
