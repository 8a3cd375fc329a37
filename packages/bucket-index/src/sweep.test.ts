import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { takeInventory } from './index.ts';

const [A, B] = ['aaaaaaaa-0000-4000-8000-000000000000', 'bbbbbbbb-0000-4000-8000-000000000000'];
const [shared, twice, orphan, lost, bare] = ['1', '2', '3', '4', '5'].map((digit) =>
  digit.repeat(64),
);

// Sizes are powers of two, so each expected sum says exactly which objects it holds.
const BUCKET = Object.entries({
  [`${shared}.jpg`]: 1,
  [`${shared}.thumb.jpg`]: 2,
  [`_meta/${A}/${shared}.json`]: 4,
  [`_meta/${B}/${shared}.json`]: 8,
  [`${twice}.bin`]: 16,
  [`${twice}.PDF`]: 32,
  [`_meta/${A}/${twice}.json`]: 64,
  [`${orphan}.png`]: 128,
  [`${orphan}.thumb.jpg`]: 256,
  [`_meta/${A}/${lost}.json`]: 512,
  [`_meta/${B}/${lost}.json`]: 1024,
  [`${bare}.thumb.jpg`]: 2048,
  [`_uploads/${A}/${orphan}/01J9W3ABCDEFGHJKMNPQRSTVWX.json`]: 4096,
  'notes.txt': 8192,
}).map(([key, size]) => ({ key, size }));

const pagesOf =
  (objects, pageSize) =>
  async (token = '0') => {
    const end = Number(token) + pageSize;
    return {
      objects: objects.slice(Number(token), end),
      isTruncated: end < objects.length,
      nextToken: String(end),
    };
  };

test('the figures are the same for every order and page size', async () => {
  const shuffled = fc.shuffledSubarray(BUCKET, { minLength: BUCKET.length });
  await fc.assert(
    fc.asyncProperty(shuffled, fc.integer({ min: 1, max: 15 }), async (objects, pageSize) => {
      expect(await takeInventory(pagesOf(objects, pageSize))).toEqual({
        physical: { objects: 14, bytes: 16383 },
        logical: { objects: 5, bytes: 2 * (1 + 2) + 16 + 32 },
        communities: {
          [A]: { objects: 3, bytes: 1 + 2 + 16 + 32 },
          [B]: { objects: 2, bytes: 1 + 2 },
        },
        orphanBlobs: { hashes: 1, bytes: 128 },
        orphanSidecars: 2,
        multiVariant: { hashes: 1, bytes: 16 + 32 },
        unknown: { objects: 1, bytes: 8192 },
      });
    }),
  );
});

test('an empty blob is still a blob', async () => {
  const objects = [
    { key: `${shared}.bin`, size: 0 },
    { key: `_meta/${A}/${shared}.json`, size: 9 },
  ];
  expect(await takeInventory(pagesOf(objects, 5))).toMatchObject({ orphanSidecars: 0 });
});

describe('the whole sweep fails', () => {
  test('past the cap, before the page is folded', async () => {
    await expect(takeInventory(pagesOf(BUCKET, 5), { maxObjects: 14 })).resolves.toBeDefined();
    await expect(takeInventory(pagesOf(BUCKET, 5), { maxObjects: 13 })).rejects.toMatchObject({
      code: 'too_many_objects',
    });
    const unfoldable = async () => ({ objects: [null, null], isTruncated: false });
    await expect(takeInventory(unfoldable, { maxObjects: 1 })).rejects.toMatchObject({
      code: 'too_many_objects',
    });
  });

  test('on a truncated page without a token', async () => {
    await expect(
      takeInventory(async () => ({ objects: BUCKET, isTruncated: true })),
    ).rejects.toMatchObject({ code: 'missing_token' });
  });

  test('on tokens that go round', async () => {
    const cycle = async (token) => ({
      objects: [],
      isTruncated: true,
      nextToken: token === 'a' ? 'b' : 'a',
    });
    await expect(takeInventory(cycle)).rejects.toMatchObject({ code: 'repeated_token' });
  });

  test('on a store error after good pages', async () => {
    const cause = new Error('down');
    const failing = (token) => (token ? Promise.reject(cause) : pagesOf(BUCKET, 5)());
    await expect(takeInventory(failing)).rejects.toMatchObject({ code: 'store_error', cause });
  });

  test('when time runs out, even if a page never arrives', async () => {
    const hanging = () => new Promise(() => {});
    await expect(takeInventory(hanging, { signal: AbortSignal.timeout(5) })).rejects.toMatchObject({
      code: 'timeout',
    });
    await expect(takeInventory(hanging, { signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: 'timeout',
    });
  });
});

test('an inventory that is taken in slices has the same figures', async () => {
  const communities = ['a', 'b'].map((one) => `${one.repeat(8)}-0000-4000-8000-000000000000`);
  const objects = Array.from({ length: 300 }, (_, n) => {
    const sha256 = (Math.imul(n, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0').repeat(8);
    const keys = [
      ...['jpg', 'JPEG', 'thumb.jpg'].map((ext) => `${sha256}.${ext}`),
      ...communities.map((community) => `_meta/${community}/${sha256}.json`),
    ];
    return keys.filter((_key, bit) => n & (1 << bit)).map((key) => ({ key, size: n }));
  }).flat();
  const prefixes = [];
  const listPrefix = (prefix) => async () => {
    prefixes.push(prefix);
    return { objects: objects.filter(({ key }) => key.startsWith(prefix)), isTruncated: false };
  };
  const whole = await takeInventory(listPrefix(''));
  for (const hashesInASlice of [100, 5])
    expect(await takeInventory(listPrefix(''), { listPrefix, hashesInASlice })).toEqual(whole);
  expect(prefixes).toEqual(expect.arrayContaining(['f', 'ff']));

  // Other servers take a sweep that falls silent for dead.
  const progress = [];
  const onProgress = (count) => progress.push(count);
  prefixes.length = 0;
  await takeInventory(listPrefix(''), { listPrefix, hashesInASlice: 100, onProgress });
  expect(progress).toEqual(prefixes.map(() => whole.physical.objects));
});

test('a progress callback that rejects ends the sweep', async () => {
  const onProgress = () => Promise.reject(new Error('stop'));
  const listPage = async () => ({ objects: [], isTruncated: false });
  await expect(takeInventory(listPage, { onProgress })).rejects.toThrow('stop');
});
