import { scratchFolder } from '@buzz/test-support';
import fs, { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { keysOf } from '../../test/stores.ts';
import { sortedNamesIn } from './folders.ts';
import { DiskStore } from './index.ts';

const folder = scratchFolder(afterAll);
const store = await DiskStore.open(folder);
const pathOf = (key) => join(folder, 'objects', key);

// Five whole batches in one folder, and many small folders beside them.
const FLAT = Array.from({ length: 1280 }, (_, n) => `flat/${1000 + n}`);
const NESTED = Array.from({ length: 70 }, (_, n) => `nested/${String(n).padStart(64, '0')}/key`);
writeFileSync(join(folder, 'original'), 'abc');
for (const key of [...FLAT, ...NESTED]) {
  mkdirSync(join(pathOf(key), '..'), { recursive: true });
  linkSync(join(folder, 'original'), pathOf(key));
}

afterEach(() => vi.restoreAllMocks());

const pageAfter = async (after) =>
  (await store.list('flat/', 2, { after })()).objects.map(({ key }) => key);

test('large folders, and many small ones, are listed whole', async () => {
  expect(await keysOf(store, '', 100)).toEqual([...FLAT, ...NESTED]);
  expect(await keysOf(store, 'flat/11')).toEqual(FLAT.slice(100, 200));
  const { objects } = await store.list('', 2000, { isWanted: (key) => key > 'n' })();
  expect(objects.map(({ size }) => size)).toEqual(NESTED.map(() => 3));
});

test('pages in order read a large folder once, and again when it has changed', async () => {
  const read = () => sortedNamesIn(pathOf('flat/'));
  const { ctimeMs } = fs.statSync(pathOf('flat'));
  const clock = vi.spyOn(Date, 'now').mockReturnValue(ctimeMs);
  expect(await read(), 'too young').not.toBe(await read());
  clock.mockReturnValue(ctimeMs + 3000);
  expect(await read()).toBe(await read());
  expect(await pageAfter('flat/1500')).toEqual(['flat/1501', 'flat/1502']);

  writeFileSync(pathOf('flat/1500a'), '');
  // The real clock has not moved by those seconds, and perhaps not at all.
  while (fs.statSync(pathOf('flat')).ctimeMs === ctimeMs) fs.chmodSync(pathOf('flat'), 0o700);
  expect(await pageAfter('flat/1500')).toEqual(['flat/1500a', 'flat/1501']);
  await store.delete('flat/1500a');
});

test('a listing that is given up closes its folder', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const closed = vi.spyOn(fs.Dir.prototype, 'close');
  await store.list('flat/', 1)();
  expect(closed).not.toHaveBeenCalled();
  await vi.waitFor(() => {
    collect();
    expect(closed).toHaveBeenCalled();
  }, 30_000);
});

test('a prefix cannot lead out of the store', () => {
  expect(() => store.list('../')).toThrow(RangeError);
});
