import { fixture, hasProgram, scratchFolder } from '@buzz/test-support';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { nsecEncode } from 'nostr-tools/nip19';
import { getPublicKey } from 'nostr-tools/pure';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ANN, AWAY, BOB, hashOf, HOME, openDisk, shelfOn } from '../../test/shelf.ts';
import { countingStore, intercepted, keysOf } from '../../test/stores.ts';
import { addPosters, collectGarbage } from '../upkeep/index.ts';

const GC = { scope: 'deleted', apply: true, graceSecs: 0 };
const requestFor = (bytes, more) => ({
  community: HOME,
  uploader: ANN,
  body: Readable.from([bytes]),
  ...more,
});
const bytesOf = async (library, { sha256 }, variant) =>
  buffer(await (await library.find(HOME.id, sha256, variant)).open());

test.each(['upload', 'cleanAndUpload'])('%s waits for authorize to reject', async (method) => {
  const { store, library } = await shelfOn(countingStore());
  const authorize = () => new Promise((_, reject) => setImmediate(reject, new Error('not you')));
  await expect(library[method](requestFor(fixture('photo.jpg'), { authorize }))).rejects.toThrow(
    'not you',
  );
  expect(await keysOf(store)).toEqual([]);
});

test("a text with its signer's own key is refused, unless the signer insists", async () => {
  const { upload } = await shelfOn(countingStore());
  const secret = Buffer.alloc(32, 7);
  const signer = getPublicKey(secret);
  const notKeys = `${'0'.repeat(64)} ${'f'.repeat(64)}`;
  for (const text of [
    `# Backup\n${nsecEncode(secret)}\n`,
    `${notKeys} ${secret.toString('hex')}`,
  ]) {
    await expect(upload(text, signer)).rejects.toMatchObject({ code: 'private_key' });
    expect((await upload(text, signer, HOME, { keepMetadata: true })).isNew).toBe(true);
    expect((await upload(text, BOB)).isNew).toBe(false);
  }
});

test.each([
  ['is new', false],
  ['its owner has already', true],
])('cancelling a file that %s, at any store call, changes nothing', async (_, isOwned) => {
  let calls = 1;
  for (; ; calls += 1) {
    const [bucket, leaving] = [countingStore(), new AbortController()];
    const direct = await shelfOn(bucket);
    if (isOwned) await direct.upload('x', ANN, HOME, { name: 'first' });
    const before = await keysOf(bucket);
    let left = calls;
    const { upload } = await shelfOn(
      intercepted(bucket, () => --left === 0 && leaving.abort('left')),
    );
    const outcome = await upload('x', ANN, HOME, { name: 'second', signal: leaving.signal }).catch(
      String,
    );
    if (outcome !== 'left') break;

    const rows = await direct.library.list(HOME, ANN);
    expect(rows.map(({ name }) => name)).toEqual(isOwned ? ['first'] : []);
    expect(await direct.library.isServed(HOME.id, hashOf('x'))).toBe(isOwned);
    await collectGarbage(bucket, GC);
    expect((await keysOf(bucket)).filter((key) => !key.startsWith('_released'))).toEqual(before);
  }
  expect(calls).toBeGreaterThan(11);
});

test('after a delete, the library says whether another owner keeps the link alive', async () => {
  const { library, upload, remove } = await shelfOn(countingStore());
  await Promise.all([upload('x'), upload('x', BOB), upload('x', ANN, AWAY)]);
  const isServedAfter = (owner) =>
    remove('x', owner).then(() => library.isServed(HOME.id, hashOf('x')));
  expect([await isServedAfter(ANN), await isServedAfter(BOB)]).toEqual([true, false]);
});

test('each community has its policy, and one text may have a type in each', async () => {
  const { store, upload, remove } = await shelfOn(countingStore());
  const strict = { ...AWAY, policy: 'buzz' };
  const html = '<!DOCTYPE html><html><script>1</script></html>';
  await expect(upload(html, ANN, strict)).rejects.toMatchObject({ code: 'forbidden_type' });
  expect((await upload(html)).descriptor.type).toBe('application/octet-stream');
  await remove(html);

  const typeIn = async (community) =>
    (await upload('# a', ANN, community, { declaredType: 'text/markdown' })).descriptor.type;
  expect([await typeIn(HOME), await typeIn(strict)]).toEqual([
    'text/markdown',
    'application/octet-stream',
  ]);
  for (const community of [HOME, AWAY]) {
    await remove('# a', ANN, community);
    await collectGarbage(store, GC);
  }
  expect((await keysOf(store)).filter((key) => !key.startsWith('_released'))).toEqual([]);
});

test('sound has a duration and no picture, and its token may be as old as for a video', async () => {
  const { library } = await shelfOn(countingStore());
  const authorize = vi.fn();
  const { descriptor } = await library.cleanAndUpload(
    requestFor(fixture('refused/untagged.mp3'), { authorize }),
  );
  expect(descriptor).toMatchObject({ type: 'audio/mpeg', duration: expect.any(Number) });
  expect(descriptor).not.toHaveProperty('dim');
  expect(authorize.mock.calls).toMatchObject([[{ isVideo: true }]]);
});

test.each([
  ['in memory', true],
  ['in a temporary file', false],
])('an archive %s is checked and cleaned on another thread', async (_, isSmall) => {
  const { library } = await shelfOn(await openDisk());
  const photo = fixture('refused/photo-with-gps.jpg');
  const archive = gzipSync(isSmall ? photo : Buffer.concat([photo, randomBytes(600_000)]));
  await expect(library.upload(requestFor(archive))).rejects.toMatchObject({
    code: 'location_found',
  });
  expect((await library.upload(requestFor(archive, { keepMetadata: true }))).isNew).toBe(true);

  const { descriptor, removed } = await library.cleanAndUpload(
    requestFor(archive, { name: 'a.tgz' }),
  );
  expect([removed[0], descriptor.name]).toEqual(['location', 'a.tgz']);
  const cleaned = gunzipSync(await bytesOf(library, descriptor));
  expect((await library.upload(requestFor(cleaned))).descriptor.type).toBe('image/jpeg');
});

test('a large body needs its room on the disk once', async () => {
  const store = await openDisk();
  const { library, upload } = await shelfOn(store);
  const stage = store.stage.bind(store);
  const left = [];
  vi.spyOn(store, 'stage').mockImplementation((spent) =>
    stage({ ...spent, shrinkTo: (size) => spent.shrinkTo(size).then(() => left.push(size)) }),
  );
  const body = Buffer.concat([Buffer.from('data\0'), randomBytes(5 * 2 ** 20 - 5)]);
  const { descriptor } = await upload(body);
  expect(left).toEqual([3 * 2 ** 20, 2 ** 20, 0]);
  expect((await bytesOf(library, descriptor)).equals(body)).toBe(true);
});

test.skipIf(!hasProgram('ffmpeg'))('a video gets its poster when it comes, or later', async () => {
  const video = fixture('video.mp4');
  const { store, library, upload } = await shelfOn(await openDisk(), { ffmpeg: false });
  expect((await upload(video)).descriptor).not.toHaveProperty('thumb');
  const addAll = () => addPosters(store, HOME, { tempFolder: scratchFolder(onTestFinished) });
  expect([await addAll(), await addAll()].map(({ made }) => made)).toEqual([1, 0]);

  const { descriptor } = await (await shelfOn(store)).upload(video, ANN, AWAY);
  const [row] = await library.list(HOME, ANN);
  expect([row.blurhash, row.thumb]).toEqual([
    descriptor.blurhash,
    expect.stringContaining('thumb.jpg'),
  ]);
  expect((await bytesOf(library, row, 'thumbnail')).subarray(0, 2)).toEqual(
    Buffer.from([0xff, 0xd8]),
  );
});

test('an ffmpeg that is killed fails a conversion, but not the upload of a clean video', async () => {
  const ffmpeg = join(scratchFolder(onTestFinished), 'ffmpeg');
  writeFileSync(ffmpeg, '#!/bin/sh\nkill -KILL $$\n', { mode: 0o700 });
  const { library, upload } = await shelfOn(await openDisk(), { ffmpeg, policy: 'buzz' });
  await expect(
    library.cleanAndUpload(requestFor(fixture('refused/hevc.mp4'))),
  ).rejects.toMatchObject({
    code: 'conversion_interrupted',
  });
  expect((await upload(fixture('video.mp4'))).isNew).toBe(true);
});
