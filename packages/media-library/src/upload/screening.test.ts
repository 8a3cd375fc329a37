import { validate } from '@buzz/media-validation';
import { fixture, scratchFolder } from '@buzz/test-support';
import fc from 'fast-check';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskStore } from '../disk/index.ts';
import { MediaLibrary } from '../index.ts';
import { ANN, hashOf, HOME } from '../../test/shelf.ts';
import { sourceOf } from '../../test/stores.ts';
import { isSureToPass } from './screening.ts';

const MIB = 1024 * 1024;
const PLACE = Buffer.from('\0\0\0\x14uuid+48.8+002.3/');

/** The fixture, with more media data. */
function grown(byBytes) {
  const start = fixture('video.mp4');
  const sizeAt = start.indexOf('mdat') - 4;
  start.writeUInt32BE(start.readUInt32BE(sizeAt) + byBytes, sizeAt);
  return Buffer.concat([start, Buffer.alloc(byBytes, 'frames.')]);
}
const VIDEO = grown(10 * MIB);

async function setUp() {
  const folder = scratchFolder(onTestFinished);
  const tempFolder = join(folder, 'tmp');
  const store = await DiskStore.open(folder);
  const library = await MediaLibrary.open({ store, tempFolder });
  /** The inodes that had a name while a body arrived. */
  const named = new Set();
  async function* watched(bytes) {
    for (let at = 0; at < bytes.length; at += MIB) {
      yield bytes.subarray(at, at + MIB);
      for (const name of readdirSync(tempFolder)) named.add(statSync(join(tempFolder, name)).ino);
    }
  }
  return {
    store,
    named,
    blob: join(folder, 'objects', `${hashOf(VIDEO)}.mp4`),
    files: () => readdirSync(folder, { recursive: true }),
    upload: (bytes, request) =>
      library.upload({
        community: HOME,
        uploader: ANN,
        body: watched(bytes),
        declaredSize: bytes.length,
        ...request,
      }),
  };
}

test('a start is sure to pass only if every way to go on passes', async () => {
  const files = [grown(70_000), Buffer.concat([grown(70_000), PLACE])];
  files.push(Buffer.concat([grown(70_000), Buffer.from('\0\0\0\x10free'), Buffer.alloc(8)]));
  let sure = 0;
  const cases = fc.tuple(
    fc.constantFrom(...files),
    fc.nat(72_000),
    fc.uint8Array({ minLength: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(cases, async ([file, missing, rest]) => {
      const start = file.subarray(0, file.length - missing);
      if (!(await isSureToPass(sourceOf(start), file.length, {}))) return;
      sure += 1;
      expect((await validate(Buffer.concat([start, Buffer.alloc(missing, rest)]))).ok).toBe(true);
    }),
    { numRuns: 200 },
  );
  expect(sure).toBeGreaterThan(20);
});

test('a clean video is written once, and its second upload leaves nothing', async () => {
  const { upload, named, blob, files } = await setUp();
  expect((await upload(VIDEO)).descriptor.sha256).toBe(hashOf(VIDEO));
  expect([...named]).toEqual([statSync(blob).ino]);
  expect((await upload(VIDEO)).isNew).toBe(false);
  expect(hashOf(readFileSync(blob))).toBe(hashOf(VIDEO));
  expect(files().filter((path) => path.endsWith('.tmp'))).toEqual([]);
});

test('it is written again if a collector erases it meanwhile', async () => {
  const { upload, store, blob } = await setUp();
  const put = store.put.bind(store);
  let erasures = 1;
  vi.spyOn(store, 'put').mockImplementation(async (key, ...rest) => {
    await put(key, ...rest);
    if (key.endsWith('.mp4') && erasures-- > 0) rmSync(blob);
  });
  await upload(VIDEO);
  expect(hashOf(readFileSync(blob))).toBe(hashOf(VIDEO));
});

test.each([
  ['a place after its media data', Buffer.concat([VIDEO, PLACE])],
  [
    'a place before its media data',
    Buffer.concat([VIDEO.subarray(0, 32), PLACE, VIDEO.subarray(32)]),
  ],
])('a video with %s never has a named file', async (_, bytes) => {
  const { upload, named } = await setUp();
  await expect(upload(bytes)).rejects.toMatchObject({ code: 'metadata_forbidden' });
  expect([...named]).toEqual([]);
});

test('nothing past the announced size is written', async () => {
  const { upload, store } = await setUp();
  const stage = vi.spyOn(store, 'stage');
  const longer = Buffer.concat([VIDEO, Buffer.alloc(4 * MIB, PLACE)]);
  await expect(upload(longer, { declaredSize: VIDEO.length })).rejects.toThrow('more bytes than');
  expect((await stage.mock.results[0].value).size).toBeLessThanOrEqual(VIDEO.length);
});

test.each([
  ['breaks off', VIDEO.subarray(0, 6 * MIB), { declaredSize: VIDEO.length }, 'bytes, not the'],
  [
    'is not the one signed for',
    VIDEO,
    { authorize: () => expect.fail('other hash') },
    'other hash',
  ],
])('a clean video that %s leaves nothing', async (_, bytes, request, message) => {
  const { upload, named, files } = await setUp();
  await expect(upload(bytes, request)).rejects.toThrow(message);
  expect(named.size).toBe(1);
  expect(files()).toEqual(['objects', 'tmp']);
});
