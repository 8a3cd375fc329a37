import { expect, test } from 'vitest';
import { StoreError } from '../index.ts';
import { ANN, AWAY, BOB, hashOf, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { intercepted } from '../../test/stores.ts';

const hashesIn = (page) => page.map(({ sha256 }) => sha256);

test('a blob stays until its last owner deletes it, and each community has its own owners', async () => {
  const { upload, remove, read } = await shelfOn(await openDisk());
  await Promise.all([upload('x'), upload('x'), upload('x', BOB), upload('x', ANN, AWAY)]);
  expect([await remove('x'), await remove('x'), await read('x')]).toEqual([true, false, 'x']);
  expect(await remove('x', BOB, AWAY)).toBe(false);
  await remove('x', BOB);
  expect([await read('x'), await read('x', AWAY)]).toEqual(['deleted', 'x']);
  expect((await upload('x', BOB)).isNew).toBe(true);
  expect(await read('x')).toBe('x');
});

test('a look-up that a delete overtakes is not remembered', async () => {
  const disk = await openDisk();
  let overtake;
  const list =
    (...query) =>
    async () => {
      const page = await disk.list(...query)();
      if (query[0].startsWith('_claims')) await overtake?.();
      return page;
    };
  const { library, upload, remove } = await shelfOn({ ...intercepted(disk, () => {}), list });
  await upload('x');
  overtake = () => {
    overtake = undefined;
    return remove('x');
  };
  expect(await library.find(HOME.id, hashOf('x'))).toMatchObject({ size: 1 });
  expect(await library.find(HOME.id, hashOf('x'))).toBe('deleted');
});

test('a list is newest first, pages by cursor even as blobs are deleted, and filters by date', async () => {
  const { library, upload, remove } = await shelfOn(await openDisk());
  const uploads = [];
  for (const [hours, text] of ['a', 'b', 'c', 'd', 'e', 'a'].entries())
    uploads.push((await hoursLater(hours, () => upload(text))).descriptor);
  await Promise.all([upload('of Bob', BOB), upload('elsewhere', ANN, AWAY)]);
  const [a, b, c, d, e] = uploads;
  const list = (query) => library.list(HOME, ANN, query);

  expect(await list()).toEqual([e, d, c, b, a]);
  expect(await list({ limit: 2 })).toEqual([e, d]);
  expect(await list({ limit: 2, cursor: d.sha256 })).toEqual([c, b]);
  expect(await list({ since: b.uploaded, until: d.uploaded })).toEqual([d, c, b]);
  await Promise.all([remove('d'), remove('c')]);
  expect(await list({ limit: 2, cursor: d.sha256 })).toEqual([b, a]);
  expect(await list({ cursor: a.sha256 })).toEqual([]);
  await expect(list({ cursor: hashOf('of Bob') })).rejects.toMatchObject({
    code: 'unknown_cursor',
  });
});

test('a cursor that was deleted and sent again since its page stands where it is now', async () => {
  const { library, upload, remove } = await shelfOn(await openDisk());
  for (const [hours, text] of ['a', 'b', 'c'].entries())
    await hoursLater(hours, () => upload(text));
  const cursor = (await library.list(HOME, ANN, { limit: 2 }))[1].sha256;
  await remove('b');
  await hoursLater(3, () => upload('b'));
  expect(hashesIn(await library.list(HOME, ANN, { cursor }))).toEqual(['c', 'a'].map(hashOf));
});

test('an upload that could not even be withdrawn is not listed, and does not shorten a page', async () => {
  let isDown = false;
  const store = intercepted(await openDisk(), (method, key) => {
    if (isDown && (method === 'delete' || key.endsWith('.txt'))) throw new StoreError('injected');
  });
  const { library, upload } = await shelfOn(store);
  await upload('kept');
  isDown = true;
  await expect(upload('failed')).rejects.toThrow(StoreError);
  isDown = false;
  expect(hashesIn(await library.list(HOME, ANN, { limit: 1 }))).toEqual([hashOf('kept')]);
});

test('a quota counts each blob once for each owner, and a delete frees it', async () => {
  const { library, upload, remove, read } = await shelfOn(await openDisk(), { quotaBytes: 10 });
  const over = { code: 'quota_exceeded', message: expect.stringContaining('uses 10 of its 10') };
  for (const text of ['123456', '123456', '7890']) await upload(text);
  await expect(upload('x')).rejects.toMatchObject(over);
  await expect(library.checkQuota(HOME.id, ANN, { size: 1 })).rejects.toMatchObject(over);
  expect(await read('x')).toBe('sidecar_absent');
  await Promise.all([upload('x', BOB), upload('x', ANN, AWAY)]);
  await remove('7890');
  expect((await upload('abcd')).isNew).toBe(true);
});

test('uploads that race on two servers do not pass a quota together', async () => {
  const store = await openDisk();
  const servers = await Promise.all([1, 2].map(() => shelfOn(store, { quotaBytes: 10 })));
  await Promise.allSettled(
    'abcdef'.split('').map((one, at) => servers[at % 2].upload(one.repeat(4))),
  );
  expect((await servers[0].library.list(HOME, ANN)).length).toBeLessThanOrEqual(2);
});

test('a key over a lowered quota may still send what it has', async () => {
  const store = await openDisk();
  await (await shelfOn(store)).upload('123456');
  const { upload } = await shelfOn(store, { quotaBytes: 1 });
  expect((await upload('123456')).isNew).toBe(false);
  await expect(upload('123456', BOB)).rejects.toMatchObject({ code: 'quota_exceeded' });
});
