import { fixture } from '@buzz/test-support';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  beginUpload,
  call,
  download,
  hashOf,
  nextAnswer,
  someone,
  upload,
} from '../../test/client.ts';
import { launch, openDataFiles, serve } from '../../test/servers.ts';

const put = (server, bytes, options = {}) => upload(server, bytes, { path: '/media', ...options });
const photo = fixture('refused/phone.jpg');

test('a photo is stored clean, and its original is nowhere', async () => {
  const server = await serve({ BUZZ_MEDIA_UPLOAD_RECORDS: 'true' });
  const original = Buffer.concat([photo, Buffer.alloc(1 << 20)]);
  const { status, json } = await put(server, original);
  expect(status).toBe(201);
  expect(json).toMatchObject({
    type: 'image/jpeg',
    dim: '1200x900',
    changes: [],
    blurhash: expect.any(String),
  });
  expect(json.removed).toContain('location');

  const { bytes } = await call(server, 'GET', `/${json.sha256}`);
  expect([hashOf(bytes), (await download(server, original)).status]).toEqual([json.sha256, 404]);
  const files = readdirSync(server.folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile(),
  );
  const traces = files.filter(({ parentPath, name }) =>
    ['Example', hashOf(original)].some((trace) =>
      (parentPath + name + readFileSync(join(parentPath, name), 'latin1')).includes(trace),
    ),
  );
  expect([files.length > 3, traces, openDataFiles(server)]).toEqual([true, [], []]);

  for (const again of [original, bytes])
    expect(await put(server, again)).toMatchObject({ status: 200, json: { sha256: json.sha256 } });
  expect((await upload(server, bytes)).status).toBe(200);
});

test.each([
  ['audio', fixture('refused/untagged.mp3'), {}, '415 unsupported_audio', /MP3 audio/],
  ['an attachment', Buffer.from('hello'), {}, '415 not_media', /text\/plain|octet-stream/],
  ['a cut photo', photo.subarray(0, 9000), {}, '422 truncated_file', /cut short/],
  ['an upload token', photo, { scope: { verb: 'upload' } }, '401 token_wrong_verb', /media/],
  [
    "another file's token",
    photo,
    { scope: { hashes: ['0'.repeat(64)] } },
    '401 token_wrong_hash',
    /No x tag/,
  ],
  [
    'HEVC where conversion is off',
    fixture('refused/hevc.mp4'),
    {},
    '415 unsupported_codec',
    /HEVC.*This server does not run ffmpeg/,
  ],
])('under buzz, %s is refused', async (_, bytes, options, outcome, words) => {
  const server = await serve({ BUZZ_MEDIA_CONVERT_VIDEO: 'false', BUZZ_MEDIA_POLICY: 'buzz' });
  expect(await put(server, bytes, options)).toMatchObject({
    outcome,
    json: { error: expect.stringMatching(words) },
  });
});

test('where ffmpeg is off, HEVC is stored cleaned', async () => {
  const server = await serve({ BUZZ_MEDIA_CONVERT_VIDEO: 'false' });
  expect(await put(server, fixture('refused/hevc.mp4'))).toMatchObject({
    status: 201,
    json: { type: 'video/mp4', changes: [] },
  });
});

test('an original over its limit is refused after its first bytes', async () => {
  const server = await serve({ BUZZ_MAX_IMAGE_BYTES: '100000' });
  const original = Buffer.concat([photo, Buffer.alloc(200_000)]);
  const socket = await beginUpload(server, original, {}, '/media');
  socket.write(original.subarray(0, 70_000));
  expect(await nextAnswer(socket)).toMatch(/^HTTP\/1.1 413 .*200000 bytes/s);
  socket.destroy();
});

test('cleaning does not bring back a file that was taken down', async () => {
  const server = await serve();
  const original = fixture('video.mp4');
  await upload(server, original);
  expect(
    await launch({ BUZZ_MEDIA_DATA_DIR: server.folder }, ['takedown', hashOf(original)]).exited,
  ).toBe(0);
  expect((await put(server, original)).outcome).toBe('403 taken_down');
});

test('the preflight judges an original by its declared type and size', async () => {
  const server = await serve();
  const authorization = await someone.token('media', { hashes: [hashOf(photo)] });
  const cases = [
    ['image/heic', 80, 200],
    ['image/jpeg', 101, 413],
    ['video/quicktime', 500, 200],
    ['video/x-matroska', 1, 200],
    ['', 4097, 413],
    ['', 1, 200],
    ['audio/mpeg', 1, 200],
    ['application/pdf', 1, 200],
    ['image/tiff', 1, 200],
    ['text/plain', 1, 415],
  ];
  for (const [type, mib, status] of cases) {
    const headers = { authorization, 'x-content-type': type, 'x-content-length': mib * 2 ** 20 };
    expect((await call(server, 'HEAD', '/media', headers)).status, `${type} ${mib}`).toBe(status);
  }
  expect((await call(server, 'HEAD', '/media', { 'x-content-length': 1 })).status).toBe(401);
});
