import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readSettings } from '../settings/settings.ts';
import { call } from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

const PUBLIC = { BUZZ_MEDIA_BASE_URL: 'https://media.test/media', BUZZ_MEDIA_MEMBERS: 'anyone' };

const toldIn = ({ bytes }) =>
  JSON.parse(decodeURIComponent(/name="settings" content="([^"]*)"/.exec(bytes)[1]));

test('the page has no inline code, cannot be framed, and names only files that are there', async () => {
  const server = await serve();
  const { bytes, headers } = await call(server, 'GET', '/');
  expect(headers['content-security-policy']).toMatch(
    /^default-src 'none';.*frame-ancestors 'none'$/,
  );
  expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|https?:/);
  expect(String(bytes)).not.toMatch(/<style|style=|<script[^>]*>[^<]/);

  const named = [...String(bytes).matchAll(/(?:src|href)="([^"]+)"/g)];
  const answers = await Promise.all(named.map(([, path]) => call(server, 'GET', `/${path}`)));
  expect(answers.map((answer) => answer.headers['content-type'].split(';')[0])).toEqual([
    'image/svg+xml',
    'text/css',
    'text/javascript',
  ]);
});

test.each([
  [{}, 'localhost', 'ws://127.0.0.1:5000', 'ws://127.0.0.1:5000'],
  [PUBLIC, 'media.test', 'wss://media.test/pair', 'wss://media.test'],
  [
    { ...PUBLIC, BUZZ_MEDIA_PAIR_RELAY_URL: "WSS://Relay.test:444/a;b?$&='" },
    'media.test',
    'wss://relay.test:444/a;b?$&=%27',
    'wss://relay.test:444',
  ],
])('with %j, the page at %s may reach %s', async (settings, host, relay, source) => {
  const answer = await call(await serve(settings), 'GET', '/', { host });
  expect(toldIn(answer).pairRelay).toBe(relay);
  expect(answer.headers['content-security-policy']).toMatch(
    new RegExp(`connect-src 'self'[^;]* ${source};`),
  );
});

test.each([
  'https://relay.test',
  'relay.test',
  'wss://a;b/',
  'ws://[::1]:5000',
  'wss://u:p@a.test',
])('the relay %s stops the start', (url) => {
  expect(() => readSettings({ BUZZ_MEDIA_PAIR_RELAY_URL: url })).toThrow(
    /^BUZZ_MEDIA_PAIR_RELAY_URL=.*use a ws:\/\/ or wss:\/\/ URL/,
  );
});

test('a file of the page is compressed on request, and revalidated', async () => {
  const server = await serve();
  const get = (headers) => call(server, 'GET', '/page/cleaner.js', headers);
  const plain = await get({ 'accept-encoding': 'identity' });
  expect(plain.headers['content-security-policy']).toContain("default-src 'none'");
  expect(gunzipSync((await get({ 'accept-encoding': 'br, gzip' })).bytes).equals(plain.bytes)).toBe(
    true,
  );
  expect((await get({ 'if-none-match': plain.headers.etag })).status).toBe(304);
  for (const name of ['index.html', '..%2Fmain.js', 'absent.js'])
    expect((await call(server, 'GET', `/page/${name}`)).outcome).toBe('404 not_found');
});

test('the page is not served when it is off, or to a host of no community', async () => {
  const off = await serve({ BUZZ_MEDIA_PAGE: 'false' });
  expect((await call(off, 'GET', '/page/main.js')).status).toBe(404);
  for (const answer of [await call(off, 'GET', '/'), await call(await serve(PUBLIC), 'GET', '/')])
    expect(String(answer.bytes)).toMatch(/^This is a Blossom media server/);
});

test('the page comes with the licences of its libraries', async () => {
  const { bytes, headers } = await call(await serve(), 'GET', '/page/notices.txt');
  expect(headers['content-type']).toMatch(/^text\/plain/);
  expect(String(bytes)).toMatch(/== preact [^=]+==[^=]+Permission is hereby granted/);
});
