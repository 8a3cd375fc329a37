import { describe, expect, test } from 'vitest';
import { ANN, AWAY, BOB, BOT, hashOf, HOME, hoursLater, shelfOn } from '../../test/shelf.ts';
import { countingStore, describeEachStore, keysOf } from '../../test/stores.ts';
import { collectGarbage, purge, takeDown, undoTakedown } from '../upkeep/index.ts';

const sha256 = hashOf('x');
const inAnHour = () => Math.floor(Date.now() / 1000) + 3600;
const fiveSecondsLater = (work) => hoursLater(5 / 3600, work);

/** Two servers, and a link of Ann's to a file that Bob owns too. */
async function withLink(store = countingStore()) {
  const [here, there] = [await shelfOn(store), await shelfOn(store)];
  await here.library.members.set(HOME.id, { pubkey: ANN, role: 'member', name: 'Ann' });
  await Promise.all([here.upload('x', ANN, HOME, { name: 'plan.txt' }), here.upload('x', BOB)]);
  const share = (more) =>
    here.library.links.create({
      community: HOME.id,
      owner: ANN,
      sha256,
      until: inAnHour(),
      ...more,
    });
  const link = await share();
  const follow = () => there.library.links.find(HOME.id, link.id);
  return { ...here, there: there.library, link, share, follow };
}

describe('a link', () => {
  test("leads to its owner's file and name, in its community only", async () => {
    const { store, library, there, link, follow } = await withLink();
    expect(await follow()).toEqual({ sha256, owner: ANN, name: 'plan.txt', until: link.until });
    expect(there.links.recall(HOME.id, link.id)).toEqual(await follow());
    expect(await there.links.find(AWAY.id, link.id)).toBeUndefined();
    expect(await library.links.list(HOME.id, ANN)).toEqual([link]);
    expect(await library.links.remove(HOME.id, BOB, link.id)).toBe(false);
    expect(link.id).toMatch(/^\w[\w-]{21}$/);
    expect((await keysOf(store)).join()).not.toContain(link.id);
  });

  test('needs ownership, and a date in the future', async () => {
    const { share } = await withLink();
    expect(await share({ owner: BOT })).toBeUndefined();
    for (const until of [1, 1.5e9 + 0.5, NaN, 1e15])
      await expect(share({ until })).rejects.toMatchObject({ code: 'bad_until' });
  });

  test.each([
    ['an unshare', ({ library, link }) => library.links.remove(HOME.id, ANN, link.id)],
    ["its owner's delete", ({ remove }) => remove('x')],
    ["its owner's removal", ({ library }) => library.members.remove(HOME.id, ANN)],
    ['a takedown', ({ store }) => takeDown(store, sha256)],
    ["an admin's takedown", ({ library }) => library.moderation.takeDown(HOME.id, sha256)],
  ])('ends on every server within 5 s of %s, for good', async (_, end) => {
    const setting = await withLink();
    const { store, library, upload, follow } = setting;
    expect(await follow()).toBeDefined();
    await end(setting);
    expect(await fiveSecondsLater(follow)).toBeUndefined();
    await undoTakedown(store, sha256);
    await upload('x');
    expect([await follow(), await library.links.list(HOME.id, ANN)]).toEqual([undefined, []]);
  });

  test('ends at its date even where it is remembered, and is then collected', async () => {
    const { store, library, share } = await withLink();
    const { id } = await share({ until: Math.ceil(Date.now() / 1000) + 3600 });
    const find = () => library.links.find(HOME.id, id);
    expect(await hoursLater(3599 / 3600, find)).toBeDefined();
    expect(await hoursLater(3602 / 3600, find)).toBeUndefined();
    await hoursLater(2, () => collectGarbage(store, { scope: 'deleted', apply: true }));
    expect([await keysOf(store, '_links/'), await keysOf(store, '_shares/')]).toEqual([[], []]);
  });
});

test('a change of members reaches another server within 5 s, and the last to go opens nothing', async () => {
  const { library, there } = await withLink();
  const roleOf = async (key) => (await there.members.find(HOME.id, key))?.role;
  expect([await roleOf(ANN), await roleOf(BOB)]).toEqual(['member', undefined]);
  await library.members.set(HOME.id, { pubkey: BOB, role: 'reader' });
  await library.members.set(HOME.id, { pubkey: ANN, role: 'admin' });
  expect(await fiveSecondsLater(() => Promise.all([ANN, BOB].map(roleOf)))).toEqual([
    'admin',
    'reader',
  ]);
  expect((await there.members.list(HOME.id)).map(({ name }) => name)).toEqual(['', 'Ann']);
  for (const key of [ANN, BOB]) expect(await library.members.remove(HOME.id, key)).toBe(true);
  expect([await there.members.areListed(HOME.id), await there.members.areListed(AWAY.id)]).toEqual([
    true,
    false,
  ]);
});

test("an admin's reports, takedown and undo stay within one community", async () => {
  const { store, library, upload, read } = await withLink();
  const { moderation } = library;
  await upload('x', ANN, AWAY);
  for (const { id } of [HOME, AWAY])
    await library.report(id, { event: { pubkey: BOB, content: id, tags: [] }, hashes: [sha256] });
  expect(await moderation.reports(HOME)).toMatchObject([{ text: HOME.id, file: { sha256 } }]);
  expect(await moderation.dismiss(HOME.id, sha256)).toBe(1);
  expect(await moderation.reports(AWAY)).toHaveLength(1);

  await moderation.takeDown(HOME.id, sha256, 'ours');
  expect([await read('x'), await read('x', AWAY)]).toEqual(['taken_down', 'x']);
  expect([await library.list(HOME, ANN), await moderation.takedowns(AWAY.id)]).toEqual([[], []]);
  await expect(upload('x')).rejects.toMatchObject({ code: 'taken_down' });
  expect(await moderation.undo(AWAY.id, sha256)).toBe('not_taken_down');
  expect(await moderation.undo(HOME.id, sha256)).toBe('undone');
  expect(await library.list(HOME, ANN)).toMatchObject([{ name: 'plan.txt' }]);

  await takeDown(store, sha256);
  expect([await moderation.undo(HOME.id, sha256), await read('x')]).toEqual([
    'not_taken_down',
    'taken_down',
  ]);
});

describeEachStore((openStore) => {
  test('a purge leaves nothing that names a person or their agent, and spares all others', async () => {
    const { store } = await withLink(await openStore());
    const { library, upload, remove, read } = await shelfOn(store, { keepsRecords: true });
    await takeDown(store, hashOf('refused'));
    await Promise.allSettled([
      upload('alone', ANN, AWAY),
      upload('refused'),
      upload('deleted').then(() => remove('deleted')),
      upload('by the agent', BOT, HOME, { sponsor: ANN }),
      upload('of Bob', BOB),
      library.report(HOME.id, { event: { pubkey: ANN, content: '', tags: [] }, hashes: [sha256] }),
      library.parts
        .reserve({ community: HOME.id, owner: ANN, label: '1'.repeat(32), size: 9 })
        .then(({ id }) => store.put(`_tus/${id}`, Buffer.from('part'), 'a/b')),
    ]);
    const before = await keysOf(store);
    const preview = await purge(store, ANN, { apply: false });
    expect(preview).toMatchObject({
      agents: [BOT],
      links: 1,
      memberships: 1,
      reports: 1,
      records: 4,
    });
    expect(preview.files).toHaveLength(3);
    expect(preview.files.filter(({ isShared }) => isShared)).toMatchObject([{ sha256 }]);
    expect(await keysOf(store)).toEqual(before);

    await purge(store, ANN, { apply: true });
    const keys = await keysOf(store);
    const contents = await Promise.all(keys.map(async (key) => (await store.get(key)).toArray()));
    const traces = [ANN, BOT, 'plan.txt', ...['alone', 'deleted', 'by the agent'].map(hashOf)];
    expect(traces.filter((trace) => `${keys.join()}${contents.join()}`.includes(trace))).toEqual(
      [],
    );
    expect([await read('x'), await read('of Bob')]).toEqual(['x', 'of Bob']);
  });
});
