// Only the proxy knows the name `media.invalid`, so a request that arrives has gone through it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../../blossom-client/test/people.ts';
import { newUser } from '../test/commands.ts';

/** It answers plain requests as a Blossom server would, and refuses tunnels. */
async function startProxy() {
  const seen = [];
  const note = ({ method, url, headers }) =>
    seen.push([method, url, headers['proxy-authorization']]);
  const answer = async (request, response) => {
    note(request);
    const body = await buffer(request);
    if (request.method !== 'PUT') return void response.writeHead(404).end();
    response.end(JSON.stringify({ url: 'stored', sha256: sha256(body), size: body.length }));
  };
  const proxy = createServer((request, response) => void answer(request, response));
  proxy.on('connect', (request, socket) => {
    note(request);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return { seen, host: `127.0.0.1:${proxy.address().port}` };
}

test('HTTP_PROXY carries an upload to a server with a path', async () => {
  const { seen, host } = await startProxy();
  const { run } = newUser({ 'a.jpg': 'photo.jpg' }, { HTTP_PROXY: `me:secret@${host}` });
  expect((await run(['upload', '-s', 'http://media.invalid/files', 'a.jpg'])).lines).toEqual([
    'stored',
  ]);
  const login = `Basic ${btoa('me:secret')}`;
  expect(seen).toEqual([
    ['GET', 'http://media.invalid/files/info', login],
    ['PUT', 'http://media.invalid/files/upload', login],
  ]);
});

test('https_proxy is asked for a tunnel, and its password is never printed', async () => {
  const { seen, host } = await startProxy();
  const { run } = newUser();
  const [refused, wrong] = await Promise.all(
    ['http', 'gopher'].map((scheme) =>
      run(['list', '-s', 'media.invalid'], { https_proxy: `${scheme}://me:secret@${host}` }),
    ),
  );
  expect(seen.map(([method, url]) => `${method} ${url}`)).toEqual(['CONNECT media.invalid:443']);
  expect([refused.code, wrong.code]).toEqual([4, 2]);
  expect(refused.stderr).toMatch(/Cannot reach https:\/\/media.invalid: Proxy .*403/);
  expect(refused.stderr + wrong.stderr).not.toContain('secret');
});

test("NO_PROXY's hosts and this machine are reached directly", async () => {
  const [proxy, server] = await Promise.all([startProxy(), startProxy()]);
  const { run } = newUser(
    {},
    { HTTP_PROXY: proxy.host, NO_PROXY: 'other.invalid, [::ffff:7f00:1]' },
  );
  // The second is another spelling of the first, which only NO_PROXY names.
  const hosts = [server.host, server.host.replace('127.0.0.1', '[::ffff:7f00:1]')];
  await Promise.all(hosts.map((host) => run(['list', '-s', `http://${host}`])));
  expect([proxy.seen.length, server.seen.length]).toEqual([0, 2]);
});
