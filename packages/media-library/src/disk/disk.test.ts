import { scratchFolder, TestProcess } from '@buzz/test-support';
import fs, {
  existsSync,
  fstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sourceOf } from '../../test/stores.ts';
import { DiskStore } from './index.ts';

const HELLO = Buffer.from('hello');

async function openInScratch() {
  const folder = scratchFolder(onTestFinished);
  onTestFinished(() => vi.restoreAllMocks());
  return { folder, store: await DiskStore.open(folder) };
}

test('a key is a private file at that path under objects/', async () => {
  const { folder, store } = await openInScratch();
  await store.put('_meta/a/b.json', HELLO);
  expect(readFileSync(join(folder, 'objects/_meta/a/b.json'))).toEqual(HELLO);
  expect(statSync(join(folder, 'objects/_meta/a/b.json')).mode & 0o777).toBe(0o600);
  expect(statSync(join(folder, 'tmp')).mode & 0o777).toBe(0o700);
});

test('the file is synced before it has its name, and each folder above it after', async () => {
  const { folder, store } = await openInScratch();
  const synced = [];
  const { fsync } = fs;
  vi.spyOn(fs, 'fsync').mockImplementation((descriptor, done) => {
    synced.push([fstatSync(descriptor).ino, existsSync(join(folder, 'objects/a/b'))]);
    fsync(descriptor, done);
  });
  await store.put('a/b', HELLO);
  const inode = (path) => statSync(join(folder, path)).ino;
  expect(synced[0]).toEqual([inode('objects/a/b'), false]);
  expect(new Map(synced.slice(1))).toEqual(
    new Map([inode('objects/a'), inode('objects')].map((number) => [number, true])),
  );

  synced.length = 0;
  await store.put('a/empty', Buffer.alloc(0));
  expect(new Set(synced.map(([number]) => number))).toEqual(
    new Set(['objects/a/empty', 'objects/a', 'objects'].map(inode)),
  );
});

test('the folders above an old one are synced once, and again if it is replaced', async () => {
  const { folder, store } = await openInScratch();
  const syncedBy = async (key) => {
    const inodes = new Set();
    const { fsync } = fs;
    const spy = vi.spyOn(fs, 'fsync').mockImplementation((descriptor, done) => {
      inodes.add(fstatSync(descriptor).ino);
      fsync(descriptor, done);
    });
    await store.put(key, HELLO);
    spy.mockRestore();
    return ['a/b', 'a', ''].filter((path) =>
      inodes.has(statSync(join(folder, 'objects', path)).ino),
    );
  };
  const all = ['a/b', 'a', ''];
  const start = Date.now();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(start);
  onTestFinished(() => clock.mockRestore());
  expect([await syncedBy('a/b/1'), await syncedBy('a/b/2')], 'too young').toEqual([all, all]);
  clock.mockReturnValue(start + 3_600_000);
  expect([await syncedBy('a/b/3'), await syncedBy('a/b/4')]).toEqual([all, ['a/b']]);

  // As by another process that has not synced it yet. The new folder may well get the old inode.
  const path = join(folder, 'objects/a/b');
  const { birthtimeMs } = statSync(path);
  do {
    rmSync(path, { recursive: true });
    mkdirSync(path);
  } while (birthtimeMs > 0 && statSync(path).birthtimeMs === birthtimeMs);
  expect(await syncedBy('a/b/5')).toEqual(['a/b', 'a']);
});

test("a write is not answered by a folder's sync that began before it", async () => {
  const { folder, store } = await openInScratch();
  const { fsync } = fs;
  const covered = new Set();
  vi.spyOn(fs, 'fsync').mockImplementation((descriptor, done) => {
    const names = fstatSync(descriptor).isDirectory() ? readdirSync(join(folder, 'objects')) : [];
    fsync(descriptor, (error) => {
      for (const name of names) covered.add(name);
      done(error);
    });
  });
  const put = (name) => store.put(name, HELLO).then(() => covered.has(name));
  expect(await Promise.all(Array.from({ length: 50 }, (_, name) => put(`${name}`)))).not.toContain(
    false,
  );
});

test('folders go with their last key, and a listing removes those that a crash left', async () => {
  const { folder, store } = await openInScratch();
  const entries = () => readdirSync(join(folder, 'objects'), { recursive: true });
  await store.put('a/b/c', HELLO);
  await store.put('a/d', HELLO);
  await store.delete('a/b/c');
  expect(entries()).toEqual(['a', 'a/d']);
  await store.delete('a/d');
  expect(entries()).toEqual([]);

  mkdirSync(join(folder, 'objects/left'));
  await store.list('')();
  expect(entries()).toEqual([]);
});

test('no write is lost to the removal of its folder', async () => {
  const { folder, store } = await openInScratch();
  const churn = async (name, content) => {
    for (let round = 0; round < 40; round += 1) {
      await store.put(`a/b/c/${name}`, content);
      expect(await store.stat(`a/b/c/${name}`)).toMatchObject({ size: content.length });
      await Promise.all([store.delete(`a/b/c/${name}`), store.list('')()]);
    }
  };
  await Promise.all([churn('x', HELLO), churn('y', Buffer.alloc(0)), churn('z', Buffer.alloc(0))]);
  expect(readdirSync(join(folder, 'objects'))).toEqual([]);
});

test('a full disk is named, and leaves no file', async () => {
  const { folder, store } = await openInScratch();
  vi.spyOn(fs, 'fsync').mockImplementation((_, done) =>
    done(Object.assign(new Error('full'), { code: 'ENOSPC' })),
  );
  await expect(store.put('key', HELLO)).rejects.toMatchObject({ code: 'store_full' });
  expect(readdirSync(folder, { recursive: true })).toEqual(['objects', 'tmp']);
});

test('a write survives a start in another container, which removes its temporary file', async () => {
  const { folder, store } = await openInScratch();
  const staged = await store.stage(sourceOf(HELLO));
  const temp = join(folder, 'tmp');
  rmSync(join(temp, readdirSync(temp)[0]));
  await staged.append(HELLO);
  await store.put('key', staged);
  await staged.close();
  expect(readFileSync(join(folder, 'objects/key'), 'utf8')).toBe('hellohello');
  expect(readdirSync(temp)).toEqual([]);
});

test.each(['../outside', 'a/../../outside', '/etc/passwd', 'a\\..\\b', ''])(
  '%j is not a key',
  async (key) => {
    const { store } = await openInScratch();
    const outside = { cause: expect.any(RangeError) };
    await expect(store.put(key, HELLO)).rejects.toMatchObject(outside);
    await expect(store.get(key)).rejects.toMatchObject(outside);
  },
);

test('a page cannot be asked for twice, which would skip keys', async () => {
  const { store } = await openInScratch();
  await store.put('key', HELLO);
  const listPage = store.list('', 1);
  await listPage();
  await expect(listPage()).rejects.toMatchObject({ cause: expect.any(RangeError) });
});

test('opening removes the write of a killed process, and no other file', async () => {
  const { folder } = await openInScratch();
  writeFileSync(join(folder, 'tmp/notes.tmp'), "somebody else's");
  const script = `
    const { DiskStore } = await import('@buzz/media-library/disk');
    const read = () => new Promise(() => { console.log('writing'); setInterval(() => {}, 1000); });
    await (await DiskStore.open(process.argv[1])).put('key', { size: 9, read });`;
  const writer = new TestProcess(process.execPath, ['--input-type=module', '-e', script, folder], {
    cwd: import.meta.dirname,
  });
  await writer.waitFor(/writing/);

  await DiskStore.open(folder);
  expect(readdirSync(join(folder, 'tmp'))).toHaveLength(2);
  await writer.stop('SIGKILL');
  await DiskStore.open(folder);
  expect(readdirSync(join(folder, 'tmp'))).toEqual(['notes.tmp']);
  expect(readdirSync(join(folder, 'objects'))).toEqual([]);
});
