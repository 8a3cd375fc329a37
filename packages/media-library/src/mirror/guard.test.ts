import http from 'node:http';
import os from 'node:os';
import { afterEach, expect, test, vi } from 'vitest';
import {
  BLOB,
  internet,
  OTHER_PUBLIC,
  PUBLIC,
  PUBLIC_V6,
  redirecting,
  redirectTo,
  sendBlob,
} from '../../test/internet.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const NOT_PUBLIC = /^address_not_public: /;

test.each([
  ['http://origin.test/a%20b?c=d#e', `${PUBLIC} 80`, 'origin.test', '/a%20b?c=d'],
  [' HTTP://Origin.TEST:8080/ü\n', `${PUBLIC} 8080`, 'origin.test:8080', '/%C3%BC'],
  [`http://${PUBLIC}`, `${PUBLIC} 80`, PUBLIC, '/'],
  [`http://[${PUBLIC_V6}]/`, `${PUBLIC_V6} 80`, `[${PUBLIC_V6}]`, '/'],
])('%j is fetched from %s', async (url, dialled, host, path) => {
  const web = await internet();
  expect(await web.download(url)).toEqual(BLOB);
  expect(web.dialled).toEqual([dialled]);
  expect(web.requests).toMatchObject([{ url: path, headers: { host } }]);
});

const LOOPBACKS = [
  '127.0.0.1',
  '127.1',
  '127.0.0.1.',
  '2130706433',
  '0x7f.1',
  '0177.0.0.1',
  '0',
  '%31%32%37.0.0.1',
  '①②⑦。⓪。⓪。①',
];
const PRIVATE = ['10.0.0.1', '172.31.0.1', '192.168.0.1', '169.254.1.1', '100.64.0.1'];
const PRIVATE_V6 = [
  '::',
  '::1',
  'fd00::1',
  'fe80::1',
  '::ffff:10.0.0.1',
  '::10.0.0.1',
  '64:ff9b::a00:1',
  '2002:a00:1::1',
];

test.each([...LOOPBACKS, ...PRIVATE, ...PRIVATE_V6.map((address) => `[${address}]`)])(
  'the literal %s is not dialled, directly or after a redirect',
  async (host) => {
    const web = await internet((request, response) =>
      response.writeHead(307, { location: Buffer.from(`//${host}/`).toString('latin1') }).end(),
    );
    expect(await web.refusal(`http://${host}/`)).toMatch(NOT_PUBLIC);
    expect(await web.refusal('http://origin.test/')).toMatch(NOT_PUBLIC);
    expect(web.lookups).toEqual(['origin.test']);
    expect(web.dialled).toEqual([`${PUBLIC} 80`]);
  },
);

test.each([
  ...['127.0.0.1', ...PRIVATE, ...PRIVATE_V6, 'inside.test'].map((answer) => [[answer]]),
  [[PUBLIC, '10.0.0.1']],
  [['::1', PUBLIC]],
])('a name that resolves to %j is not dialled, directly or after a redirect', async (answers) => {
  const web = await internet(redirecting, { 'inside.test': answers });
  expect(await web.refusal('https://inside.test/')).toMatch(NOT_PUBLIC);
  expect(await web.refusal(redirectTo('http://inside.test/'))).toMatch(NOT_PUBLIC);
  expect(web.dialled).toEqual([`${PUBLIC} 80`]);
});

test('a private name cannot be told from one that does not exist', async () => {
  const refusals = new Set();
  for (const answers of [['10.1.2.3'], [], undefined]) {
    const web = await internet(sendBlob, { 'db.test': answers });
    refusals.add(await web.refusal('http://db.test/'));
  }
  expect([...refusals]).toEqual([
    'address_not_public: db.test is not a host on the public internet. Check the URL, or upload the file instead.',
  ]);
});

test('an answer that changes is judged each time that it is used', async () => {
  const answers = [[PUBLIC], ['127.0.0.1'], [PUBLIC], ['127.0.0.1']];
  const web = await internet(redirecting, { 'origin.test': () => answers.shift() });
  expect(await web.download()).toEqual(BLOB);
  expect(await web.refusal()).toMatch(NOT_PUBLIC);
  expect(await web.refusal(redirectTo('/blob'))).toMatch(NOT_PUBLIC);
  expect(web.dialled).toEqual([`${PUBLIC} 80`, `${PUBLIC} 80`]);
  expect(web.lookups).toHaveLength(4);
});

test("this machine's own public address is dialled only on the web's ports", async () => {
  vi.spyOn(os, 'networkInterfaces').mockReturnValue({ eth0: [{ address: PUBLIC }] });
  const web = await internet();
  expect(await web.refusal('http://origin.test:9000/')).toMatch(NOT_PUBLIC);
  expect(await web.download('http://origin.test:80/')).toEqual(BLOB);
  expect(await web.download(`http://${OTHER_PUBLIC}:9000/`)).toEqual(BLOB);
  expect(web.dialled).toEqual([`${PUBLIC} 80`, `${OTHER_PUBLIC} 9000`]);
});

test.each([
  ['http://', 'is not complete and well formed'],
  ['http://origin.test:65536/', 'is not complete and well formed'],
  ['http://[fe80::1%25eth0]/', 'is not complete and well formed'],
  ['file:///blob', 'is neither http nor https'],
  ['ftp://origin.test/blob', 'is neither http nor https'],
  ['data:,blob', 'is neither http nor https'],
  ['http://origin.test@10.0.0.1/', 'holds a user name or password'],
  ['http://:secret@origin.test/', 'holds a user name or password'],
])('%s %s', async (url, fault) => {
  const web = await internet(redirecting);
  expect(await web.refusal(url)).toBe(`bad_url: The URL ${fault}.`);
  expect(await web.refusal(redirectTo(url))).toBe(
    `origin_failed: The origin redirects to a URL that ${fault}.`,
  );
  expect(web.dialled).toHaveLength(1);
});

test('no proxy is used', async () => {
  const [web, proxy] = [await internet(), await internet()];
  const proxyUrl = `http://127.0.0.1:${proxy.server.address().port}`;
  for (const name of ['http_proxy', 'HTTP_PROXY', 'ALL_PROXY']) vi.stubEnv(name, proxyUrl);
  // Node and the libraries that obey these variables do so through the global agent.
  const viaAgent = vi
    .spyOn(http.globalAgent, 'addRequest')
    .mockImplementation((request) => request.destroy());
  expect(await web.download()).toEqual(BLOB);
  expect(viaAgent).not.toHaveBeenCalled();
  expect(proxy.requests).toEqual([]);
});

test('five redirects are followed, and a loop is not', async () => {
  const statuses = [301, 302, 303, 307, 308];
  const web = await internet((request, response) => {
    const status = request.url === '/loop' ? 302 : statuses.pop();
    if (status) response.writeHead(status, { location: request.url }).write('a body with no end');
    else response.end(BLOB);
  });
  expect(await web.download()).toEqual(BLOB);
  expect(await web.refusal('http://origin.test/loop')).toBe(
    'origin_failed: The origin redirects more than 5 times.',
  );
  expect(web.dialled).toHaveLength(12);
  expect(web.isDisconnected()).toBe(true);
});
