import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { plainFetch } from './plain-fetch.ts';

async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('a redirect takes the credentials along only within one server, and not for ever', async () => {
  const show = ({ headers }, response) =>
    response.end(`${headers.authorization} ${headers['x-auth-tag']}`);
  const targets = { '/here': '/show', '/away': await serve(show), '/loop': '/loop' };
  const url = await serve((request, response) => {
    const location = targets[request.url];
    return location ? response.writeHead(307, { location }).end() : show(request, response);
  });
  const headers = { Authorization: 'token', 'X-Auth-Tag': 'tag' };
  const get = (path, redirect = 'follow') => plainFetch(url + path, { headers, redirect });

  expect(await (await get('/here')).text()).toBe('token tag');
  expect(await (await get('/away')).text()).toBe('undefined undefined');
  expect((await get('/away', 'manual')).status).toBe(307);
  await expect(get('/loop')).rejects.toMatchObject({ cause: { message: 'too many redirects' } });
});

test('an abort closes a connection only if its answer is still coming', async () => {
  const sockets = new Set();
  const url = await serve(({ socket, url: path }, response) => {
    sockets.add(socket);
    if (path === '/endless') response.write('a');
    else response.writeHead(path === '/empty' ? 204 : 200).end();
  });
  for (const path of ['/empty', '/unread', '/endless']) {
    const controller = new AbortController();
    await plainFetch(url + path, { signal: controller.signal });
    controller.abort();
    await new Promise(setImmediate);
  }
  expect(sockets.size).toBe(1);
  await expect.poll(() => [...sockets][0].destroyed).toBe(true);
});

test('an answer that breaks off is an error, and not a shorter answer', async () => {
  const url = await serve((_, response) =>
    response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()),
  );
  await expect((await plainFetch(url)).text()).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test('an abort after an early refusal sends no more of the body', async () => {
  const body = Buffer.alloc(64 << 20);
  let request;
  const url = await serve((incoming, response) => {
    request = incoming;
    response.socket.write('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
  });
  const controller = new AbortController();
  await plainFetch(url, { method: 'PUT', body, signal: controller.signal });
  controller.abort();
  await expect(request.toArray()).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test.for([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('an answer that comes as %s regardless is unpacked', async ([encoding, pack]) => {
  const url = await serve((_, response) =>
    response.writeHead(200, { 'content-encoding': encoding }).end(pack('hello')),
  );
  expect(await (await plainFetch(url)).text()).toBe('hello');
});
