import { fixture, scratchFolder } from '@buzz/test-support';
import fs, { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskStore } from './disk/index.ts';
import { MediaLibrary } from './index.ts';
import { takeDown } from './upkeep/index.ts';

const community = { id: '00000000-0000-4000-8000-000000000001', baseUrl: 'http://localhost/media' };
const uploader = 'ab'.repeat(32);

async function open() {
  const folder = scratchFolder(onTestFinished);
  const store = await DiskStore.open(folder);
  const library = await MediaLibrary.open({ store, tempFolder: join(folder, 'tmp') });
  const upload = (bytes) =>
    library.upload({
      community,
      uploader,
      body: (async function* () {
        yield bytes;
      })(),
    });
  const clock = { now: 1 };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  onTestFinished(() => vi.restoreAllMocks());
  return { folder, store, library, upload, clock };
}

async function withBlob() {
  const setting = await open();
  const { sha256 } = (await setting.upload(Buffer.from('hello'))).descriptor;
  return { ...setting, sha256, find: () => setting.library.find(community.id, sha256) };
}

test('readers who come together share one look-up and one read', async () => {
  const { store, find } = await withBlob();
  const get = vi.spyOn(store, 'get');
  const bodies = await Promise.all(
    Array.from({ length: 20 }, async () => String(await (await find()).read())),
  );
  expect([new Set(bodies), get.mock.calls.length]).toEqual([new Set(['hello']), 2]);
});

test('a file is recalled without waiting for under 5 s, in its community, and not after a delete', async () => {
  const { library, find, clock, sha256 } = await withBlob();
  const recall = (id = community.id) => library.recall(id, sha256, 'blob');
  expect(recall()).toBeUndefined();
  await (await find()).read();
  expect(recall().read()).toEqual(Buffer.from('hello'));
  expect(recall(community.id.replace(/1$/, '2'))).toBeUndefined();
  clock.now += 5000;
  expect(recall()).toBeUndefined();
  expect(await find()).toBe(recall());
  await library.delete(community.id, uploader, sha256);
  expect(recall()).toBeUndefined();
});

test('a file in demand is renewed while it is served, and a takedown ends that', async () => {
  const { store, find, clock, sha256 } = await withBlob();
  const first = await find();
  clock.now += 4000;
  await takeDown(store, sha256);
  expect(await find()).toBe(first);
  await expect.poll(find).toBe('taken_down');
});

test('a renewal that was under way does not undo a delete', async () => {
  const { store, library, find, clock, sha256 } = await withBlob();
  await find();
  const stat = store.stat.bind(store);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  vi.spyOn(store, 'stat').mockImplementation(async (key) =>
    key.startsWith(sha256) ? held.then(() => ({ size: 5, modifiedAt: new Date(0) })) : stat(key),
  );
  const list = store.list.bind(store);
  const listed = [];
  vi.spyOn(store, 'list').mockImplementation((...query) => {
    const listPage = list(...query);
    return async (token) => {
      const page = await listPage(token);
      listed.push(...page.objects.map(({ key }) => key));
      return page;
    };
  });
  clock.now += 4000;
  await find();
  // The claim is listed, and found, before the delete.
  await expect.poll(() => listed).toContainEqual(expect.stringMatching(/^_claims/));
  await library.delete(community.id, uploader, sha256);
  release();
  await new Promise(setImmediate);
  expect(await find()).toBe('deleted');
});

test.each([
  ['blob', 'objects'],
  ['sidecar', `objects/_meta/${community.id}`],
])('an upload syncs a %s that it finds in place, as its writer may not have', async (_, path) => {
  const { folder, upload } = await withBlob();
  // So that the folders count as old, and a new key's sync stops at its own.
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
  await upload(Buffer.from('hello'));

  const synced = [];
  const { fsync } = fs;
  vi.spyOn(fs, 'fsync').mockImplementation((descriptor, done) => {
    synced.push(fs.fstatSync(descriptor).ino);
    fsync(descriptor, done);
  });
  await upload(Buffer.from('hello'));
  expect(synced).toContain(fs.statSync(join(folder, path)).ino);
});

test('an image that does not decode leaves nothing, though it was being written meanwhile', async () => {
  const { folder, upload } = await open();
  const damaged = Buffer.concat([fixture('photo.jpg').subarray(0, 3000), Buffer.of(0xff, 0xd9)]);
  await expect(upload(damaged)).rejects.toMatchObject({ code: 'undecodable_image' });
  expect(readdirSync(folder, { recursive: true })).toEqual(['objects', 'tmp']);
});
