import { fixture } from '@buzz/test-support';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ask,
  call,
  download,
  follow,
  hashOf,
  newUser,
  remove,
  share,
  someone,
  upload,
} from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

const DIGITS = Buffer.from('0123456789');
const HASH = hashOf(DIGITS);
const PRIVATE = { BUZZ_MEDIA_MEMBERS: someone.pubkey };

const own = (server, scope = {}, user = someone) =>
  ask(server, user, 'upload', 'PUT', `/files/${HASH}`, { scope: { hashes: [HASH], ...scope } });
const listOf = async (server, user = someone) =>
  (await ask(server, user, 'list', 'GET', `/list/${user.pubkey}`)).json;

describe('a name', () => {
  test("is in its owner's list and download, and nowhere for anyone else", async () => {
    const [server, other] = [await serve(), newUser()];
    const { json } = await upload(server, DIGITS, { scope: { name: 'Salaries.txt' } });
    expect([json.name, (await listOf(server))[0].name]).toEqual(['Salaries.txt', 'Salaries.txt']);
    expect((await ask(server, someone, 'get', 'GET', `/files/${HASH}`)).headers).toMatchObject({
      'content-disposition': 'attachment; filename="Salaries.txt"',
      'cache-control': 'private, no-store',
    });

    const seen = [
      (await ask(server, other, 'get', 'GET', `/files/${HASH}`)).headers,
      (await upload(server, DIGITS, { user: other })).json,
      (await download(server, DIGITS)).headers,
      await listOf(server, other),
      server.logs,
    ];
    expect(JSON.stringify(seen)).not.toContain('Salaries');
  });

  test.each(['Отчёт 第三季度 🎉.txt', `a"; filename="b'(1)%41.txt`])(
    '%s stays text in a header',
    async (name) => {
      const server = await serve();
      await upload(server, DIGITS, { scope: { name } });
      const { headers } = await follow(server, (await share(server, DIGITS)).json);
      const [, exact] =
        /^attachment; filename="[ !#$&-[\]-~]+"; filename\*=UTF-8''([\w.%-]+)$/.exec(
          headers['content-disposition'],
        );
      expect(decodeURIComponent(exact)).toBe((await listOf(server))[0].name);
      expect(decodeURIComponent(exact).slice(-6)).toBe(name.slice(-6));
    },
  );

  test('follows a conversion', async () => {
    const options = { path: '/media', scope: { name: 'IMG_1.avif' } };
    const { json } = await upload(await serve(), fixture('refused/picture.avif'), options);
    expect(json.name).toMatch(/^IMG_1\.(jpg|png)$/);
  });

  test('is changed or removed by PUT /files, which also tells an owner not to send the file again', async () => {
    const server = await serve();
    expect((await own(server)).outcome).toBe('404 not_found');
    await upload(server, DIGITS, { scope: { name: 'a.txt' } });
    expect((await own(server)).json).toMatchObject({ sha256: HASH, name: 'a.txt', wasOwned: true });
    expect((await own(server, { name: 'theirs.txt' }, newUser())).outcome).toBe('404 not_found');
    await own(server, { name: 'b.txt' });
    expect((await listOf(server))[0].name).toBe('b.txt');
    await own(server, { name: '' });
    expect((await listOf(server))[0]).not.toHaveProperty('name');
  });
});

test('a delete says whether another owner keeps the file served', async () => {
  const [server, other] = [await serve(), newUser()];
  for (const user of [someone, other]) await upload(server, DIGITS, { user });
  expect((await remove(server, DIGITS)).headers['x-still-served']).toBe('true');
  expect((await remove(server, DIGITS, other)).headers['x-still-served']).toBe('false');
});

describe('a link', () => {
  test.each([
    [{ name: 'Digits.txt' }, 'Digits.txt'],
    [{}, 'file.txt'],
  ])(
    'of %j opens a private file with ranges, and shows neither its hash nor a key',
    async (scope, name) => {
      const server = await serve(PRIVATE);
      await upload(server, DIGITS, { scope });
      const { status, json: link } = await share(server, DIGITS);
      expect([status, link.url]).toEqual([201, expect.stringMatching(`/media/s/${link.id}$`)]);

      const whole = await follow(server, link);
      expect(whole).toMatchObject({
        bytes: DIGITS,
        headers: {
          'content-disposition': `attachment; filename="${name}"`,
          'cache-control': 'private, no-store',
        },
      });
      const part = await follow(server, link, {
        range: 'bytes=2-4',
        'if-range': whole.headers.etag,
      });
      expect([part.status, String(part.bytes)]).toEqual([206, '234']);
      expect(JSON.stringify([link.url, whole.headers])).not.toMatch(
        new RegExp(`${HASH.slice(0, 8)}|${someone.pubkey.slice(0, 8)}`),
      );
      expect((await ask(server, someone, 'list', 'GET', '/links')).json).toEqual([link]);
    },
  );

  test.each([
    ['is removed', (server, { id }) => ask(server, someone, 'share', 'DELETE', `/links/${id}`)],
    ['has expired', (_, { until }) => vi.setSystemTime(until * 1000)],
    ["'s maker deletes the file, which another still owns", (server) => remove(server, DIGITS)],
  ])('dies once it %s, and is in no log', async (_, end) => {
    const [server, other] = [await serve(), newUser()];
    onTestFinished(() => vi.useRealTimers());
    for (const user of [someone, other]) await upload(server, DIGITS, { user });
    const { json: link } = await share(server, DIGITS);
    expect((await ask(server, other, 'share', 'DELETE', `/links/${link.id}`)).status).toBe(404);
    expect((await follow(server, link)).status).toBe(200);
    await end(server, link);
    expect((await follow(server, link)).outcome).toBe('404 not_found');
    expect((await ask(server, someone, 'list', 'GET', '/links')).json).toEqual([]);
    for (const mangled of [`/media/s/${link.id}.`, `/S/${link.id}`, `/s%2F${link.id}`])
      await call(server, 'GET', mangled);
    expect(JSON.stringify(server.logs)).not.toContain(link.id);
  });

  test('is made only by an owner, for one file, until a time to come', async () => {
    const server = await serve();
    await upload(server, DIGITS);
    const until = Math.floor(Date.now() / 1000) + 60;
    const outcomeOf = async (scope) =>
      (await ask(server, someone, 'share', 'POST', '/links', { scope })).outcome;
    expect((await share(server, DIGITS, newUser())).outcome).toBe('404 not_found');
    expect(await outcomeOf({ until })).toBe('400 bad_request');
    expect(await outcomeOf({ until, hashes: [HASH, '0'.repeat(64)] })).toBe('400 bad_request');
    expect(await outcomeOf({ hashes: [HASH] })).toBe('400 bad_until');
    expect(await outcomeOf({ hashes: [HASH], until: until - 120 })).toBe('400 bad_until');
  });
});
