import { KEYS } from '@buzz/bucket-index';
import { scratchFolder } from '@buzz/test-support';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ANN, BOB, hashOf, HOME, shelfOn } from '../../test/shelf.ts';
import { seeded } from '../../test/simulation/network.ts';
import { countingStore, keysOf } from '../../test/stores.ts';
import { collectGarbage } from '../upkeep/index.ts';
import { DiskStore } from './index.ts';

const SEEDS = Number(process.env.POWER_LOSS_SEEDS ?? 25);
const { fsync } = fs;

/** An inode's number is used again, but not with the same birth time. */
const identityOf = (stats) => stats && `${stats.ino}.${stats.birthtimeNs}`;
const BIG = { bigint: true, throwIfNoEntry: false };

/**
 * Models a disk that keeps only what was synced: a file's bytes and a folder's names, each as they
 * were when a sync began that has ended. Gives a function that makes the bucket which would be left.
 */
function watchSyncs(root, isHeeded, onSynced = () => {}) {
  const durable = new Map();
  let syncs = 0;
  vi.spyOn(fs, 'fsync').mockImplementation((descriptor, done) => {
    const [stats, path] = [fs.fstatSync(descriptor, BIG), `/proc/self/fd/${descriptor}`];
    const names = () => (stats.nlink > 0 ? fs.readdirSync(path) : []);
    const content = stats.isDirectory()
      ? names().map((name) => [name, fs.statSync(join(path, name), BIG)])
      : fs.readFileSync(path);
    const order = (syncs += 1);
    fsync(descriptor, (error) => {
      const isLatest = order > (durable.get(identityOf(stats))?.order ?? 0);
      if (isLatest && isHeeded(stats)) durable.set(identityOf(stats), { order, content });
      onSynced();
      done(error);
    });
  });
  return () => {
    const left = countingStore();
    const walk = (folder, prefix) => {
      for (const [name, stats] of durable.get(identityOf(folder))?.content ?? []) {
        if (stats?.isDirectory()) walk(stats, `${prefix}${name}/`);
        else if (stats)
          left.write(prefix + name, durable.get(identityOf(stats))?.content ?? Buffer.alloc(0));
      }
    };
    walk(fs.statSync(root, BIG), '');
    return left;
  };
}

/** Owners work at once. After each answer the power fails, and what was answered must hold. */
async function brokenPromises(seed, isHeeded = () => true) {
  const random = seeded(seed);
  const folder = scratchFolder(onTestFinished);
  const { store, library, upload, remove } = await shelfOn(await DiskStore.open(folder));
  const afterPowerLoss = watchSyncs(join(folder, 'objects'), isHeeded);
  const broken = [];
  const demand = async (promise, check) => {
    if (!(await check(await shelfOn(afterPowerLoss())))) broken.push(promise);
  };
  const rowOf = async (next, owner, text) =>
    (await next.library.list(HOME, owner)).find(({ sha256 }) => sha256 === hashOf(text));

  async function work(owner) {
    for (let step = 0; step < 3; step += 1) {
      const [text, name] = [random.pick(['x', 'y']), `name ${step}`];
      // A collector's mark refuses an upload, which promises nothing.
      if (!(await upload(text, owner, HOME, { name }).catch(() => undefined))) continue;
      await demand(
        'an upload is whole',
        async (next) =>
          (await next.read(text)) === text && (await rowOf(next, owner, text))?.name === name,
      );
      const link = await library.links.create({
        community: HOME.id,
        owner,
        sha256: hashOf(text),
        until: 9e9,
      });
      await demand('a link opens', (next) => next.library.links.find(HOME.id, link.id));
      await library.members.set(HOME.id, { pubkey: owner, role: 'member', name });
      await demand(
        'a member stays',
        async (next) => (await next.library.members.find(HOME.id, owner))?.name === name,
      );
      const place = { community: HOME.id, owner, label: String(step).repeat(32) };
      await library.parts.reserve({ ...place, size: 1 });
      await demand('room stays held', (next) => next.library.parts.find(place));
      if (random.chance(0.3)) continue;

      await remove(text, owner);
      await demand(
        'a delete stays',
        async (next) =>
          !(await rowOf(next, owner, text)) &&
          !(await next.library.owned(HOME, owner, hashOf(text))) &&
          !(await next.library.links.find(HOME.id, link.id)),
      );
      if (random.chance(0.5))
        await collectGarbage(store, { scope: 'deleted', apply: true, graceSecs: 0 });
    }
  }
  await Promise.allSettled([ANN, BOB].map(work)).then((outcomes) => {
    vi.restoreAllMocks();
    for (const { reason } of outcomes) if (reason) throw reason;
  });
  return broken;
}

test.skipIf(process.platform !== 'linux')(
  'what was answered survives a loss of power',
  async () => {
    for (let seed = 0; seed < SEEDS; seed += 1)
      expect(await brokenPromises(seed), `seed ${seed}`).toEqual([]);
  },
);

test.skipIf(process.platform !== 'linux').each([
  ['files', (stats) => stats.isDirectory()],
  ['folders', (stats) => stats.isFile()],
])('it is caught if %s are not synced', async (_, isHeeded) => {
  expect(await brokenPromises(0, isHeeded)).toContain('an upload is whole');
});

test.skipIf(process.platform !== 'linux')('an upgrade may lose power at any sync', async () => {
  const folder = scratchFolder(onTestFinished);
  onTestFinished(() => vi.restoreAllMocks());
  const remains = [];
  const afterPowerLoss = watchSyncs(
    join(folder, 'objects'),
    () => true,
    () => remains.push(afterPowerLoss()),
  );
  const { store, library, upload } = await shelfOn(await DiskStore.open(folder));
  await Promise.all(['x', 'y', 'z'].map((text) => upload(text)));
  for (const key of await keysOf(store, '_lists/')) {
    await store.put(KEYS.holding.key(KEYS.entry.parse(key)), Buffer.alloc(0));
    await store.delete(key);
  }

  remains.length = 0;
  await library.list(HOME, ANN);
  expect(await keysOf(remains.at(-1), '_owners/')).toEqual([]);
  for (const left of remains)
    expect(await (await shelfOn(left)).library.list(HOME, ANN)).toHaveLength(3);
});
