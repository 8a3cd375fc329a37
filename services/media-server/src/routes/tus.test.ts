import { fixture } from '@buzz/test-support';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Upload } from 'tus-js-client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, download, hashOf, newUser, someone, upload } from '../../test/client.ts';
import { describeEachStore, serve } from '../../test/servers.ts';
import { resumable } from '../../test/tus.ts';

const DIGITS = Buffer.from('0123456789');

const partsIn = ({ folder }) =>
  readdirSync(join(folder, 'objects'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.startsWith('_tus/'),
  );

describeEachStore((storeSettings) => {
  test('tus-js-client uploads in chunks', async () => {
    const server = await serve(await storeSettings());
    const headers = { authorization: await someone.token('upload', { hashes: [hashOf(DIGITS)] }) };
    const { lastResponse } = await new Promise((onSuccess, onError) => {
      const options = { endpoint: `${server.url}/media/tus/upload`, chunkSize: 4, retryDelays: [] };
      new Upload(DIGITS, { ...options, headers, onSuccess, onError }).start();
    });
    expect(JSON.parse(lastResponse.getBody())).toMatchObject({ sha256: hashOf(DIGITS), size: 10 });
    expect((await download(server, DIGITS)).bytes).toEqual(DIGITS);
  });

  test('any server goes on with an upload, which its signer finds again by the hash', async () => {
    const first = await serve(await storeSettings());
    const second = await serve(first.variables);
    const file = resumable(DIGITS);
    expect((await file.send(first, 'HEAD')).status).toBe(404);
    expect(await file.create(first)).toMatchObject({
      status: 201,
      headers: {
        location: `upload/${hashOf(DIGITS)}`,
        'upload-expires': expect.stringMatching(/GMT$/),
      },
    });
    expect((await file.patch(first, 0, 4)).headers['upload-offset']).toBe('4');
    expect((await file.create(second)).headers['upload-offset']).toBe('4');
    expect((await file.patch(second, 2, 6)).outcome).toBe('409 wrong_offset');
    await file.patch(second, 4, 6);
    expect(await file.patch(first, await file.offset(first), 10, { name: 'n.txt' })).toMatchObject({
      status: 201,
      json: { sha256: hashOf(DIGITS), name: 'n.txt' },
    });
    expect((await file.send(second, 'HEAD')).status).toBe(404);
  });

  test('a whole upload that could not be stored yet does not look finished, and takes its last byte again', async () => {
    const limited = await serve({ ...(await storeSettings()), BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1' });
    await upload(limited, Buffer.from('uses the rate up'));
    const file = resumable(DIGITS);
    await file.create(limited);
    expect((await file.patch(limited, 0)).outcome).toBe('429 rate_limited');
    expect(await file.offset(limited)).toBe(9);
    expect((await file.patch(await serve(limited.variables), 9)).json.sha256).toBe(hashOf(DIGITS));
  });

  test('unfinished parts count against the quota until they are cancelled', async () => {
    const server = await serve({ ...(await storeSettings()), BUZZ_MEDIA_QUOTA_BYTES: '12' });
    const [file, hello] = [resumable(DIGITS), Buffer.from('hello')];
    await file.create(server);
    await file.patch(server, 0, 4);
    expect((await upload(server, hello)).status).toBe(429);
    expect((await resumable(hello).create(server)).status).toBe(429);
    expect((await file.send(server, 'DELETE')).status).toBe(204);
    expect((await file.create(server)).headers['upload-offset']).toBe('0');
    expect((await file.patch(server, 0)).status).toBe(201);
  });
});

test('nobody reads unfinished parts, and nobody else sees or changes them', async () => {
  const server = await serve();
  const [file, theirs] = [resumable(DIGITS), resumable(DIGITS, { user: newUser() })];
  await file.create(server);
  await file.patch(server, 0, 9);
  expect((await file.send(server, 'GET')).outcome).toBe('404 not_found');
  for (const path of [file.path, `/${hashOf(DIGITS)}`, ...partsIn(server).map((key) => `/${key}`)])
    expect((await call(server, 'GET', path)).status).toBe(404);
  for (const answer of [
    theirs.send(server, 'HEAD'),
    theirs.patch(server, 9),
    theirs.send(server, 'DELETE'),
  ])
    expect((await answer).status).toBe(404);
  expect((await file.send(server, 'HEAD', { authorization: '' })).status).toBe(401);
  expect(await file.offset(server)).toBe(9);
});

test.each([
  ['422 metadata_forbidden', fixture('refused/photo-with-gps.jpg'), {}],
  ['409 hash_mismatch', DIGITS, { sha256: '0'.repeat(64) }],
])(
  'a finished file gets %s as at PUT /upload, and its parts go',
  async (outcome, bytes, options) => {
    const [server, file] = [await serve(), resumable(bytes, options)];
    await file.create(server);
    expect(partsIn(server)).not.toEqual([]);
    expect([(await file.patch(server, 0)).outcome, partsIn(server)]).toEqual([outcome, []]);
  },
);

test('with the verb media the file is cleaned, and its original goes', async () => {
  const [server, file] = [
    await serve(),
    resumable(fixture('refused/photo-with-gps.jpg'), { verb: 'media' }),
  ];
  await file.create(server);
  expect((await file.patch(server, 0)).json.removed).toContain('location');
  expect(partsIn(server)).toEqual([]);
});

test('what can be refused before any byte is', async () => {
  const server = await serve({ BUZZ_MEDIA_MEMBERS: someone.pubkey });
  const file = resumable(DIGITS);
  for (const [headers, outcome] of [
    [{ 'tus-resumable': '0.2.2' }, '412 wrong_tus_version'],
    [{ 'upload-length': '-1' }, '400 bad_request'],
    [{ 'upload-length': 2 ** 33 }, '413 file_too_large'],
    [{ 'x-content-type': 'application/x-elf' }, '415 forbidden_type'],
    [{ 'x-sha-256': '0'.repeat(64) }, '401 token_wrong_hash'],
  ])
    expect((await file.create(server, headers)).outcome).toBe(outcome);
  expect((await resumable(DIGITS, { user: newUser() }).create(server)).outcome).toBe(
    '403 not_a_member',
  );
  await file.create(server, { 'upload-length': 4 });
  expect((await file.patch(server, 0)).outcome).toBe('400 wrong_length');
  expect((await call(server, 'OPTIONS', '/tus/upload')).headers['tus-version']).toBe('1.0.0');
});

test('parts expire after a day, and the server then erases them', async () => {
  const [server, file] = [await serve(), resumable(DIGITS)];
  await file.create(server);
  await file.patch(server, 0, 4);
  vi.setSystemTime(Date.now() + 25 * 3_600_000);
  onTestFinished(() => vi.useRealTimers());
  expect((await file.send(server, 'HEAD')).status).toBe(404);
  await serve(server.variables);
  await vi.waitUntil(() => partsIn(server).length === 0, 50_000);
});
