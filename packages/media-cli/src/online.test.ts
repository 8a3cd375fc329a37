import { fixture, freePort } from '@buzz/test-support';
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { expect, onTestFinished, test } from 'vitest';
import { mediaServer, newUser, otherServer } from '../test/commands.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

test('a member uploads, reads, lists and deletes, on a server with private reads', async () => {
  const key = generateSecretKey();
  const { url: server } = await mediaServer(onTestFinished, {
    BUZZ_MEDIA_MEMBERS: getPublicKey(key),
    BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true',
  });
  const { run, path } = newUser(
    {
      'a.heic': 'refused/phone.heic',
      'b.mp3': 'refused/untagged.mp3',
      'c.mov': 'refused/video.mov',
    },
    {
      BUZZ_PRIVATE_KEY: Buffer.from(key).toString('hex'),
      BUZZ_MEDIA_SERVER: server.replace('http', 'ws'),
    },
  );
  writeFileSync(path('d.csv'), 'BMI,age\r\n');
  writeFileSync(path('large'), Buffer.concat([Buffer.from('data'), randomBytes(20 << 20)]));

  const uploaded = await run(['upload', '--json', 'a.heic', 'b.mp3', 'c.mov', 'd.csv']);
  expect(uploaded.code).toBe(0);
  expect(uploaded.lines.map((line) => line.type ?? line.code)).toEqual([
    'image/jpeg',
    'audio/mpeg',
    'video/mp4',
    'text/csv',
  ]);
  const [photo, sound, video, table] = uploaded.lines;
  expect(photo).toMatchObject({ dim: '1200x900', removed: expect.arrayContaining(['location']) });

  const [got, printed, stranger] = await Promise.all([
    run(['get', photo.url, video.sha256, '-o', 'new/']),
    run(['get', table.url, '-o', '-']),
    run(['upload', 'large'], { BUZZ_PRIVATE_KEY: '' }),
  ]);
  expect(got.lines.map((name) => sha256(readFileSync(path(name))))).toEqual([
    photo.sha256,
    video.sha256,
  ]);
  expect(printed.lines).toEqual(['BMI,age\r']);
  expect(stranger).toMatchObject({
    code: 4,
    stderr: expect.stringMatching(/large: The server answered 403: .*member/),
  });

  expect((await run(['delete', photo.thumb])).stderr).toContain('That is a thumbnail');
  expect((await run(['delete', photo.url, sound.url, table.sha256])).code).toBe(0);
  expect((await run(['list', '--json'])).lines.map((line) => line.url)).toEqual([video.url]);
});

test('the original never leaves the device, and a busy server is given time', async () => {
  const requests = [];
  const server = await otherServer(async (request, answer) => {
    if (request.method !== 'PUT') return void answer.writeHead(404).end();
    const body = await buffer(request);
    requests.push({ url: request.url, hash: request.headers['x-sha-256'], body });
    if (requests.length === 1) return void answer.writeHead(429, { 'retry-after': '0' }).end();
    answer.end(
      JSON.stringify({
        url: 'https://cdn.example/\x1b[2J',
        sha256: sha256(body),
        size: body.length,
      }),
    );
  });
  const { run } = newUser({ 'a.jpg': 'refused/photo-with-gps.jpg' });
  expect(await run(['upload', '-s', server, 'a.jpg'])).toMatchObject({
    code: 0,
    lines: ['https://cdn.example/\\u001b[2J'],
  });
  expect(requests).toHaveLength(2);
  for (const { url, hash, body } of requests)
    expect([url, hash, body.includes('Exif')]).toEqual(['/upload', sha256(body), false]);
});

test('get saves only verified bytes, over nothing, and signs for no other server', async () => {
  const photo = fixture('photo.jpg');
  const tokens = [];
  const mirror = await otherServer((request, answer) => {
    tokens.push(request.headers.authorization);
    answer.end(photo);
  });
  const server = await otherServer((request, answer) =>
    answer
      .writeHead(request.headers.authorization ? 307 : 401, { location: mirror + request.url })
      .end(),
  );
  const { run, path, cwd } = newUser();
  writeFileSync(path(`${sha256(photo)}.png`), 'mine');
  const names = [
    `${'0'.repeat(64)}.jpg`,
    `${sha256(photo)}.png`,
    `${sha256(photo)}.jpg`,
    'page.html',
  ];
  const { code, lines } = await run(['get', '--json', ...names.map((name) => `${server}/${name}`)]);
  expect([code, ...lines.map((line) => line.code ?? 'ok')]).toEqual([
    4,
    'hash_mismatch',
    'file_exists',
    'ok',
    'bad_usage',
  ]);
  expect(readdirSync(cwd)).toEqual([names[2], names[1]]);
  expect(tokens).toEqual([undefined, undefined, undefined]);
});

test('Ctrl-C during a download leaves nothing behind', async () => {
  const { start, cwd } = newUser();
  const server = await otherServer((_, answer) => answer.write('the first part'));
  const command = start(['get', `${server}/${'0'.repeat(64)}`]);
  await expect.poll(() => readdirSync(cwd), { timeout: 30_000 }).toHaveLength(1);
  expect([await command.stop('SIGINT'), command.stderr, readdirSync(cwd)]).toEqual([130, '', []]);
});

test('a server that is absent, or no Blossom server, is named', async () => {
  const { run } = newUser({ 'a.jpg': 'photo.jpg' });
  const absent = `127.0.0.1:${await freePort()}`;
  const page = await otherServer((request, answer) =>
    request.resume().on('end', () => answer.end('<html>')),
  );
  const results = await Promise.all(
    [absent, page, 'ftp://example'].map((server) =>
      run(['upload', '--json', '-s', server, 'a.jpg']),
    ),
  );
  expect(results.map(({ code, lines: [{ error }] }) => [code, error])).toEqual([
    [4, `Cannot reach http://${absent}: connection refused.`],
    [4, expect.stringContaining('not that of a Blossom server')],
    [2, expect.stringContaining('http:// or https://')],
  ]);
});
