import { fixture } from '@buzz/test-support';
import { nsecEncode } from 'nostr-tools/nip19';
import { expect, test } from 'vitest';
import { call, download, hashOf, newUser, someone, upload } from '../../test/client.ts';
import { communitiesFile, serve } from '../../test/servers.ts';

const MIB = 2 ** 20;
const KEEP = { scope: { keepMetadata: true } };
const mp3 = fixture('refused/untagged.mp3');

test("GET /info gives each community's policy, limits and features, and uploads follow them", async () => {
  const [a, b] = ['a', 'b'].map((name) => ({
    id: `${name.repeat(8)}-0000-4000-8000-000000000000`,
    baseUrl: `https://${name}.example/media`,
    members: 'anyone',
  }));
  const server = await serve({
    BUZZ_MEDIA_COMMUNITIES: communitiesFile([a, { ...b, policy: 'standard' }]),
    BUZZ_MEDIA_POLICY: 'buzz',
    BUZZ_MAX_FILE_BYTES: '1000',
    BUZZ_MEDIA_QUOTA_BYTES: '5000000',
    BUZZ_MEDIA_MIRROR: 'false',
  });
  const infoAt = async (host, path = '/info') => (await call(server, 'GET', path, { host })).json;
  expect(await infoAt('a.example')).toMatchObject({
    policy: 'buzz',
    limits: { maxBytes: { video: 500 * MIB, attachment: 1000 }, maxDurationSecs: 600 },
  });
  expect(await infoAt('b.example', '/media/info')).toEqual({
    software: 'buzz-media-server',
    baseUrl: b.baseUrl,
    policy: 'standard',
    reads: 'public',
    limits: {
      maxBytes: {
        image: 50 * MIB,
        gif: 50 * MIB,
        video: 4096 * MIB,
        audio: 2048 * MIB,
        attachment: 1000,
      },
      maxDurationSecs: 14_400,
      quotaBytes: 5_000_000,
      clockSkewSecs: 300,
    },
    features: ['names', 'links', 'progress', 'documents', 'members', 'tus', 'convert-video'],
  });

  const html = Buffer.from('<!doctype html><p>A report');
  expect((await upload(server, html, { headers: { host: 'a.example' } })).outcome).toBe(
    '415 forbidden_type',
  );
  expect((await upload(server, html, { headers: { host: 'b.example' } })).status).toBe(201);
});

test.each([
  [{ BUZZ_MAX_AUDIO_BYTES: '100' }, mp3, '413 file_too_large'],
  [{ BUZZ_MAX_GIF_BYTES: '100' }, fixture('animated.gif'), '413 file_too_large'],
  [{ BUZZ_MAX_VIDEO_BYTES: '100' }, fixture('video.mp4'), '413 file_too_large'],
  [{ BUZZ_MAX_DURATION_SECS: '1' }, fixture('video.mp4'), '422 video_too_long'],
])('%j is a limit', async (settings, bytes, outcome) => {
  expect((await upload(await serve(settings), bytes, { path: '/media' })).outcome).toBe(outcome);
});

test.each([
  [164, {}, '201'],
  [400, {}, '401 token_from_future'],
  [164, { BUZZ_MEDIA_CLOCK_SKEW_SECS: '5' }, '401 token_from_future'],
])('a clock that is %i s fast, with %j, gets %s and the time', async (secs, settings, outcome) => {
  const scope = { now: Date.now() / 1000 + secs };
  const answer = await upload(await serve(settings), Buffer.from('hello'), { scope });
  expect([answer.outcome, Date.parse(answer.headers.date)]).toEqual([
    outcome,
    expect.closeTo(Date.now(), -6),
  ]);
});

test("a text with its signer's private key is refused, unless the token says to keep it", async () => {
  const server = await serve();
  for (const key of [nsecEncode(someone.key), Buffer.from(someone.key).toString('hex')]) {
    const backup = Buffer.from(`My key:\r\n${key}\r\n`);
    const refusal = await upload(server, backup);
    expect([refusal.outcome, (await download(server, backup)).status]).toEqual([
      '422 private_key',
      404,
    ]);
    expect(JSON.stringify([refusal.json, server.logs])).not.toContain(key);
    expect((await upload(server, backup, KEEP)).status).toBe(201);
    expect((await upload(server, backup, { user: newUser() })).status).toBe(200);
  }
});

test.each(['photo-with-gps.jpg', 'video-with-gps.mp4'])(
  'the keep tag does not get %s in',
  async (name) => {
    expect((await upload(await serve(), fixture(`refused/${name}`), KEEP)).outcome).toBe(
      '422 metadata_forbidden',
    );
  },
);

test('sound has a duration, and is played in place, by ranges', async () => {
  const server = await serve();
  const { json } = await upload(server, mp3, { path: '/media' });
  expect(json).toMatchObject({ type: 'audio/mpeg', duration: expect.any(Number) });
  expect(await call(server, 'GET', `/${json.sha256}`, { range: 'bytes=0-9' })).toMatchObject({
    status: 206,
    headers: {
      'content-type': 'audio/mpeg',
      'content-disposition': `inline; filename="${json.sha256}.mp3"`,
      'content-security-policy': expect.stringContaining("media-src 'self'"),
    },
  });
});

test.each([
  ['plain', 'application/octet-stream', 'text/plain', 'txt'],
  ['# Title', 'text/markdown; charset=utf-8', 'text/markdown', 'md'],
  ['a,b', 'text/csv', 'text/csv', 'csv'],
  ['{}', 'application/json', 'application/json', 'json'],
  ['alert(1)', 'text/javascript', 'text/plain', 'txt'],
  ['\0\x01\x02', 'text/csv', 'application/octet-stream', 'bin'],
  ['<!doctype html><p>', 'text/html', 'application/octet-stream', 'html'],
  ['<svg xmlns="http://www.w3.org/2000/svg"/>', 'image/svg+xml', 'application/octet-stream', 'svg'],
])('%j, sent as %s, is a download of %s', async (content, declared, served, ext) => {
  const [server, bytes] = [await serve(), Buffer.from(content)];
  await upload(server, bytes, { headers: { 'content-type': declared } });
  expect((await call(server, 'GET', `/${hashOf(bytes)}.bin`)).headers).toMatchObject({
    'content-type': served,
    'content-disposition': `attachment; filename="${hashOf(bytes)}.${ext}"`,
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringMatching(/^default-src 'none';.* sandbox$/),
  });
});
