import { fixture } from '@buzz/test-support';
import { Actions, createDeleteAuth, createListAuth, createMirrorAuth } from 'blossom-client-sdk';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { BlossomClient } from 'nostr-tools/nipb7';
import { PlainKeySigner } from 'nostr-tools/signer';
import { expect, onTestFinished, test } from 'vitest';
import {
  call,
  download,
  hashOf,
  newUser,
  putJson,
  remove,
  reportOf,
  someone,
  upload,
} from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

const [photo, withGps] = ['photo.jpg', 'refused/photo-with-gps.jpg'].map(fixture);
const HELLO = Buffer.from('hello');
const PHOTO_URL = `http://origin.test/${hashOf(photo)}.jpg`;

const asListed = (descriptor) => ({ ...descriptor, wasOwned: undefined });

/** Every address is dialled to the test's own origin, whatever the guard lets through. */
async function serveBesideOrigin(settings = {}) {
  const answers = {
    [new URL(PHOTO_URL).pathname]: (response) => response.end(photo),
    '/gps': (response) => response.end(withGps),
    '/cut': (response) => response.write(HELLO, () => response.destroy()),
    '/huge': (response) => response.writeHead(200, { 'content-length': 1e12 }).write(HELLO),
  };
  const origin = createServer(({ url }, response) =>
    answers[url] ? answers[url](response) : response.writeHead(404).end(),
  );
  await once(origin.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => origin.close().closeAllConnections());
  const mirrorNetwork = {
    resolve: async (name) => [name === 'origin.test' ? '11.22.33.44' : '10.0.0.1'],
    connect: () => connect(origin.address().port, '127.0.0.1'),
  };
  return serve(settings, { mirrorNetwork });
}

async function mirror(server, url, bytes) {
  const authorization = await someone.token('upload', { hashes: [hashOf(bytes)] });
  return putJson(server, '/mirror', { url }, { authorization });
}

test('blossom-client-sdk mirrors, reports, and deletes as it pages through its list', async () => {
  const server = await serveBesideOrigin();
  const earlier = [];
  for (const text of 'abcd') earlier.unshift((await upload(server, Buffer.from(text))).json);
  const mirrored = await Actions.mirrorBlob(
    server.url,
    { url: PHOTO_URL, sha256: hashOf(photo), size: photo.length },
    { onAuth: (_, hash) => createMirrorAuth(someone.sign, hash) },
  );
  expect(mirrored).toMatchObject({ type: 'image/jpeg', dim: '800x600' });
  expect([...(await Actions.reportBlobs([server.url], reportOf(photo))).values()]).toEqual([true]);

  const pages = [];
  const listing = { limit: 2, onAuth: () => createListAuth(someone.sign) };
  const deleting = { onAuth: (_, hash) => createDeleteAuth(someone.sign, hash) };
  for await (const page of Actions.iterateBlobs(server.url, someone.pubkey, listing)) {
    pages.push(page);
    for (const { sha256 } of page) await Actions.deleteBlob(server.url, sha256, deleting);
  }
  const rows = [mirrored, ...earlier].map(asListed);
  expect(pages).toEqual([rows.slice(0, 2), rows.slice(2, 4), rows.slice(4)]);
  expect(await Actions.listBlobs(server.url, someone.pubkey, listing)).toEqual([]);
  expect(JSON.stringify(server.logs)).not.toContain(someone.pubkey);
});

test("nostr-tools' BlossomClient mirrors, lists and deletes, which takes effect at once", async () => {
  const server = await serveBesideOrigin();
  const client = new BlossomClient(server.url, new PlainKeySigner(someone.key));
  const descriptor = await client.mirror(PHOTO_URL);
  expect(await client.list()).toEqual([asListed(descriptor)]);
  const statuses = () =>
    Promise.all([descriptor.url, descriptor.thumb].map(async (url) => (await fetch(url)).status));
  expect(await statuses()).toEqual([200, 200]);
  await client.delete(descriptor.sha256);
  expect(await statuses()).toEqual([404, 404]);
});

test('a mirror is judged as an upload is, and its origin is named when it is at fault', async () => {
  const server = await serveBesideOrigin();
  for (const [url, bytes, outcome] of [
    [PHOTO_URL, photo, '201'],
    [PHOTO_URL, photo, '200'],
    [PHOTO_URL, HELLO, '409 hash_mismatch'],
    ['http://origin.test/gps', withGps, '422 metadata_forbidden'],
    ['http://origin.test/absent', HELLO, '502 origin_failed'],
    ['http://origin.test/cut', HELLO, '502 origin_failed'],
    ['http://origin.test/huge', HELLO, '413 too_large'],
    ['http://inside.test/', HELLO, '403 address_not_public'],
    ['ftp://origin.test/', HELLO, '400 bad_url'],
    [7, HELLO, '400 bad_request'],
    ['x'.repeat(20_000), HELLO, '413 body_too_large'],
  ])
    expect((await mirror(server, url, bytes)).outcome, String(url)).toBe(outcome);
  expect((await putJson(server, '/mirror', { url: PHOTO_URL })).outcome).toBe('401 token_missing');
  const closed = await serveBesideOrigin({ BUZZ_MEDIA_MIRROR: 'false' });
  expect((await mirror(closed, PHOTO_URL, photo)).outcome).toBe('403 mirror_off');
});

test("nobody lists or deletes another's files, and a bad query is named", async () => {
  const server = await serve();
  await upload(server, HELLO);
  const list = async (path, user = someone) =>
    (await call(server, 'GET', `/list/${path}`, { authorization: await user.token('list') }))
      .outcome;
  expect(await list(someone.pubkey, newUser())).toBe('403 not_the_owner');
  expect(await list(`${someone.pubkey}?cursor=&limit=1`)).toBe('200');
  expect(await list(`${someone.pubkey}?cursor=${hashOf(photo)}`)).toBe('400 unknown_cursor');
  for (const path of [
    'npub1',
    ...['limit=0', 'cursor=..', 'since=x'].map((q) => `${someone.pubkey}?${q}`),
  ])
    expect(await list(path)).toBe('400 bad_request');

  expect((await remove(server, HELLO, newUser())).outcome).toBe('404 not_found');
  const authorization = await someone.token('delete', { hashes: [hashOf(photo)] });
  const path = `/media/${hashOf(HELLO)}.bin`;
  expect((await call(server, 'DELETE', path, { authorization })).outcome).toBe(
    '401 token_wrong_hash',
  );
  await upload(server, photo);
  const thumbnail = `/${hashOf(photo)}.thumb.jpg`;
  expect((await call(server, 'DELETE', thumbnail, { authorization })).outcome).toBe(
    '400 bad_request',
  );
  expect((await download(server, photo)).status).toBe(200);
  expect((await download(server, HELLO)).status).toBe(200);
});

test('a report must be signed, by a reader, of a blob that is here, and not too often', async () => {
  const server = await serve({
    BUZZ_MEDIA_MEMBERS: someone.pubkey,
    BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true',
  });
  await upload(server, HELLO);
  const send = async (event) => (await putJson(server, '/report', event)).outcome;
  const report = reportOf(HELLO);
  expect(await send({ ...report, content: 'forged' })).toBe('400 bad_report');
  expect((await call(server, 'PUT', '/report', {}, HELLO)).outcome).toBe('400 bad_request');
  expect(await send(reportOf(HELLO, newUser()))).toBe('403 not_a_member');
  expect(await send(reportOf(photo))).toBe('404 not_found');
  for (let sent = 1; sent < 10; sent += 1) expect(await send(report)).toBe('204');
  expect(await send(report)).toBe('429 rate_limited');
});

test('a quota refuses the preflight and the upload', async () => {
  const server = await serve({ BUZZ_MEDIA_QUOTA_BYTES: '5' });
  expect((await upload(server, HELLO)).status).toBe(201);
  expect(await upload(server, photo)).toMatchObject({
    outcome: '429 quota_exceeded',
    headers: { 'retry-after': '3600' },
  });
  const authorization = await someone.token('upload', { hashes: [hashOf(photo)] });
  const headers = { authorization, 'x-content-length': '1' };
  expect((await call(server, 'HEAD', '/upload', headers)).status).toBe(429);
});
