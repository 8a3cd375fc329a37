import { KEYS } from '@buzz/bucket-index';
import { fixture, scratchFolder } from '@buzz/test-support';
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DiskStore } from './disk/index.ts';
import { demandProgress, MediaLibrary, StoreError } from './index.ts';
import { describeEachStore, intercepted, keysOf } from '../test/stores.ts';

const community = {
  id: 'aaaaaaaa-0000-4000-8000-000000000000',
  baseUrl: 'https://a.example/media',
};
const other = { id: 'bbbbbbbb-0000-4000-8000-000000000000', baseUrl: 'https://b.example/media' };
// The example key of NIP-19.
const uploader = '7e7e9c42a91bfef19fa929e5fda1b72e0ebc1a4c1141673e2794234d86addf4e';
const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const photo = fixture('photo.jpg');
const HASH = hashOf(photo);
const SIDECAR = `_meta/${community.id}/${HASH}.json`;

async function setUp(store, options = {}) {
  const tempFolder = scratchFolder(onTestFinished);
  const faults = { writes: [], failing: '' };
  const watched = intercepted(store, (method, key) => {
    const call = `${method} ${Object.keys(KEYS).find((kind) => KEYS[kind].parse(key))}`;
    if (call === faults.failing) throw new StoreError(new Error('injected'));
    if (method === 'put' || method === 'delete') faults.writes.push(call);
  });
  const library = await MediaLibrary.open({
    store: watched,
    tempFolder,
    keepsRecords: true,
    ...options,
  });
  const upload = (bytes, request = {}) =>
    library.upload({ community, uploader, body: Readable.from([bytes]), ...request });
  return { store, library, upload, faults, tempFolder };
}

// The first four run together, and so do the last two.
const WRITE_ORDER = ['record', 'claim', 'blob', 'thumb', 'sidecar', 'entry'].map(
  (kind) => `put ${kind}`,
);
const WITHDRAWAL = ['put release', 'delete claim', 'delete entry'];

describeEachStore((openStore) => {
  test('an image is stored in order, in the stored format', async () => {
    const { store, upload, faults } = await setUp(await openStore());
    const { descriptor, isNew } = await upload(photo, { address: { ip: '8.8.8.8', port: '4711' } });
    expect(isNew).toBe(true);
    expect(faults.writes).toEqual(WRITE_ORDER);
    expect(await buffer(await store.get(`${HASH}.jpg`))).toEqual(photo);

    const facts = {
      ext: 'jpg',
      mime_type: 'image/jpeg',
      size: photo.length,
      uploaded_at: descriptor.uploaded,
    };
    expect(await json(await store.get(SIDECAR))).toEqual({
      ...facts,
      dim: '800x600',
      blurhash: descriptor.blurhash,
      thumb_url: `https://a.example/media/${HASH}.thumb.jpg`,
      claimed: true,
    });
    const [recordKey] = await keysOf(store, `_uploads/${community.id}/${HASH}/`);
    expect(await json(await store.get(recordKey))).toEqual({
      ...facts,
      version: 1,
      event_id: recordKey.slice(-31, -5),
      sha256: HASH,
      community_id: community.id,
      community_host: 'a.example',
      uploader_id: uploader,
      uploader_npub: 'npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg',
      ip: '8.8.8.8',
      port: 4711,
    });
  });

  test.each(WRITE_ORDER)(
    'when "%s" fails, nothing is readable, only the claim is withdrawn, and a retry succeeds',
    async (write) => {
      const { library, upload, faults } = await setUp(await openStore());
      faults.failing = write;
      await expect(upload(photo)).rejects.toThrow(StoreError);
      const begun = WRITE_ORDER.indexOf(write) < 4 ? WRITE_ORDER.slice(0, 4) : WRITE_ORDER;
      expect(faults.writes).toEqual([...begun.filter((one) => one !== write), ...WITHDRAWAL]);
      const absence = write === 'put entry' ? 'deleted' : 'sidecar_absent';
      expect(await library.find(community.id, HASH)).toBe(absence);
      expect(await library.find(community.id, HASH, 'thumbnail')).toBe(absence);

      faults.failing = '';
      expect((await upload(photo)).isNew).toBe(true);
      expect(await buffer(await (await library.find(community.id, HASH)).open())).toEqual(photo);
    },
  );

  test('a second upload writes only a record, and a claim in place of the first, and fails without it', async () => {
    const { upload, faults } = await setUp(await openStore());
    const { descriptor } = await upload(photo);
    faults.writes = [];
    expect(await upload(photo)).toEqual({ descriptor, isNew: false, wasOwned: true });
    expect(faults.writes).toEqual([
      'put entry',
      'put record',
      'put claim',
      'put entry',
      'delete entry',
      'delete claim',
    ]);
    faults.failing = 'put record';
    await expect(upload(photo)).rejects.toThrow(StoreError);
  });

  test.each(['put thumb', 'put record', 'put blob'])(
    'a sidecar without its blob is repaired, but not while "%s" fails',
    async (write) => {
      const { store, library, upload, faults } = await setUp(await openStore());
      const { descriptor } = await upload(photo);
      await store.delete(`${HASH}.jpg`);
      await store.delete(`${HASH}.thumb.jpg`);
      faults.failing = write;
      await expect(upload(photo)).rejects.toThrow(StoreError);
      expect(await library.find(community.id, HASH)).toBe('object_absent');

      faults.failing = '';
      expect(await upload(photo)).toEqual({ descriptor, isNew: false, wasOwned: true });
      expect(await library.find(community.id, HASH)).toMatchObject({ size: photo.length });
      expect(await library.find(community.id, HASH, 'thumbnail')).toMatchObject({
        mimeType: 'image/jpeg',
      });
    },
  );

  test('a community does the same work and gets the same answers, whoever else holds the bytes', async () => {
    const { library, upload, faults } = await setUp(await openStore());
    await upload(photo);
    await library.find(community.id, HASH);
    expect(await library.find(other.id, HASH)).toBe('sidecar_absent');
    faults.writes = [];
    expect((await upload(photo, { community: other })).isNew).toBe(true);
    expect(faults.writes).toEqual(WRITE_ORDER);
  });

  test('a body larger than memory holds is stored exactly, from chunks of any size', async () => {
    const { library, upload } = await setUp(await openStore());
    const chunks = [
      Buffer.from('data\0'),
      randomBytes(524_283),
      randomBytes(1),
      randomBytes(5_000_000),
      Buffer.alloc(0),
      randomBytes(7),
    ];
    const { descriptor } = await upload(null, { body: Readable.from(chunks) });
    expect(descriptor.sha256).toBe(hashOf(Buffer.concat(chunks)));
    expect(
      hashOf(await buffer(await (await library.find(community.id, descriptor.sha256)).open())),
    ).toBe(descriptor.sha256);
  });
});

describe('whatever the store', () => {
  const setUpOnDisk = async (options) =>
    setUp(await DiskStore.open(scratchFolder(onTestFinished)), options);

  test('records are off by default, and a sidecar has empty text for what does not apply', async () => {
    const { store, upload } = await setUpOnDisk({ keepsRecords: undefined, ffmpeg: false });
    const sidecarOf = async (bytes) =>
      json(
        await store.get(`_meta/${community.id}/${(await upload(bytes)).descriptor.sha256}.json`),
      );
    const empty = {
      blurhash: '',
      thumb_url: '',
      claimed: true,
      uploaded_at: expect.any(Number),
      size: expect.any(Number),
    };
    expect(await sidecarOf(Buffer.from('hi'))).toEqual({
      ...empty,
      dim: '',
      ext: 'txt',
      mime_type: 'text/plain',
    });
    expect(await sidecarOf(fixture('video.mp4'))).toEqual({
      ...empty,
      dim: '160x90',
      ext: 'mp4',
      mime_type: 'video/mp4',
      duration_secs: 2,
    });
    expect(await keysOf(store, '_uploads/')).toEqual([]);
  });

  test('a sidecar that cannot be fetched is not taken for absent', async () => {
    const { upload, faults } = await setUpOnDisk();
    faults.failing = 'get sidecar';
    await expect(upload(photo)).rejects.toThrow(StoreError);
    expect(faults.writes).toEqual([]);
  });

  test.each([
    '{',
    '[]',
    '{"ext":"../x","mime_type":"a/b","size":1}',
    '{"ext":"x","mime_type":"a/b\\r\\nX: y","size":1}',
  ])('the sidecar %s grants nothing until an upload replaces it', async (damaged) => {
    const { store, library, upload } = await setUpOnDisk();
    await store.put(SIDECAR, Buffer.from(damaged));
    expect(await library.find(community.id, HASH)).toBe('sidecar_unreadable');
    await upload(photo);
    expect(await library.find(community.id, HASH)).toMatchObject({ name: `${HASH}.jpg` });
  });

  test("a repair keeps the sidecar's extension, and replaces a blob of the wrong size", async () => {
    const { store, upload } = await setUpOnDisk();
    await store.put(
      SIDECAR,
      Buffer.from(JSON.stringify({ ext: 'JPEG', mime_type: 'image/jpeg', size: photo.length })),
    );
    await store.put(`${HASH}.JPEG`, photo.subarray(0, 9));
    expect((await upload(photo)).descriptor.url).toBe(`https://a.example/media/${HASH}.JPEG`);
    expect(await buffer(await store.get(`${HASH}.JPEG`))).toEqual(photo);
  });

  test('that a blob is readable is remembered for 5 s', async () => {
    const { store, library, upload } = await setUpOnDisk();
    const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
    onTestFinished(() => clock.mockRestore());
    await upload(photo);
    const found = await library.find(community.id, HASH);
    await store.delete(SIDECAR);
    clock.mockReturnValue(5999);
    expect(await library.find(community.id, HASH)).toBe(found);
    clock.mockReturnValue(6001);
    expect(await library.find(community.id, HASH)).toBe('sidecar_absent');
  });

  test.each([
    ['metadata_forbidden', fixture('refused/photo-with-gps.jpg'), {}],
    ['undecodable_image', Buffer.concat([photo.subarray(0, 5000), photo.subarray(-2)]), {}],
    ['not_media', Buffer.from('hello'), { isMediaOnly: true }],
    ['wrong_length', photo, { declaredSize: photo.length + 1 }],
  ])('%s writes nothing', async (code, bytes, request) => {
    const { upload, faults } = await setUpOnDisk();
    await expect(upload(bytes, request)).rejects.toMatchObject({ name: 'UploadRefused', code });
    expect(faults.writes).toEqual([]);
  });

  test('a body is authorized before it is judged', async () => {
    const { upload } = await setUpOnDisk();
    const video = fixture('refused/moov-last.mp4');
    const authorize = vi.fn(() => {
      throw new Error('not this one');
    });
    await expect(upload(video, { authorize })).rejects.toThrow('not this one');
    expect(authorize).toHaveBeenCalledWith({ sha256: hashOf(video), isVideo: true });
  });

  test.each([
    ['over its limit', 'data', undefined, 'file_too_large', 11],
    ['announced as over its limit', 'data', 1_000_001, 'file_too_large', 1],
    ['of a refused type', 'fLaC', undefined, 'unsupported_audio', 1],
  ])(
    'an endless body %s is stopped, and never has a named file',
    async (_, start, declaredSize, code, chunksRead) => {
      const { upload, tempFolder } = await setUpOnDisk({
        policy: 'buzz',
        maxBytes: { attachment: 1_000_000 },
      });
      const listings = [];
      async function* endless() {
        for (;;) {
          listings.push(readdirSync(tempFolder));
          yield Buffer.concat([Buffer.from(start)], 100_000);
        }
      }
      await expect(upload(null, { body: endless(), declaredSize })).rejects.toMatchObject({ code });
      expect(listings).toEqual(Array.from({ length: chunksRead }, () => []));
    },
  );

  test('a sender that trickles is dropped, and one that is slow but steady is not', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => vi.useRealTimers());
    async function* paced(chunkBytes) {
      for (let sent = 0; sent < 30; sent += 1)
        yield await new Promise((resolve) => setTimeout(resolve, 1000, Buffer.alloc(chunkBytes)));
    }
    const outcomes = Promise.allSettled(
      [1, 4096].map((size) => buffer(demandProgress(paced(size)))),
    );
    await vi.advanceTimersByTimeAsync(31_000);
    expect(await outcomes).toMatchObject([
      { reason: { code: 'upload_stalled' } },
      { value: { length: 30 * 4096 } },
    ]);
  });

  test('a sender that stalls is dropped', async () => {
    const { upload } = await setUpOnDisk({ patienceMs: 1 });
    const body = new Readable({ read() {} });
    await expect(upload(null, { body })).rejects.toMatchObject({ code: 'upload_stalled' });
  });
});
