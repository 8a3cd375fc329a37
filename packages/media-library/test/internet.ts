import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { fetchPublic } from '../src/mirror/fetch-public.ts';

/** These count as public. Like every other address, they are dialled to the test's own server. */
export const PUBLIC = '11.22.33.44';
export const OTHER_PUBLIC = '11.22.33.55';
export const PUBLIC_V6 = '2a0f:1234::1';

export const BLOB = Buffer.from('the bytes of a blob');
export const sendBlob = (_request, response) => response.end(BLOB);

/** One loopback server that stands for every host, so that even a broken guard reaches nothing else. */
export async function internet(answer = sendBlob, names = {}, server = createServer()) {
  const seen = { lookups: [], dialled: [], requests: [], sockets: [] };
  server.on('request', (request, response) => {
    seen.requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });

  const zone = { 'origin.test': [PUBLIC], ...names };
  const network = {
    async resolve(name) {
      seen.lookups.push(name);
      if (!zone[name]) throw new Error(`ENOTFOUND ${name}`);
      return typeof zone[name] === 'function' ? zone[name]() : zone[name];
    },
    connect(address, port) {
      seen.dialled.push(`${address} ${port}`);
      seen.sockets.push(connect(server.address().port, '127.0.0.1'));
      return seen.sockets.at(-1);
    },
  };
  const open = (url = 'http://origin.test/blob', options = {}) =>
    fetchPublic(url, { maxBytes: 1_000_000, network, ...options });
  const download = async (url, options) => buffer((await open(url, options)).body);
  return {
    ...seen,
    server,
    network,
    open,
    download,
    refusal: (url, options) =>
      download(url, options).then(
        () => 'not refused',
        ({ name, code, message }) => (name === 'MirrorRefused' ? `${code}: ${message}` : name),
      ),
    isDisconnected: () => seen.sockets.length > 0 && seen.sockets.every((each) => each.destroyed),
  };
}

/** Sends `/to?URL` to that URL, and answers the rest with the blob. */
export function redirecting(request, response) {
  const location = /^\/to\?(.*)/.exec(request.url)?.[1];
  if (location === undefined) return sendBlob(request, response);
  return response.writeHead(302, { location: decodeURIComponent(location) }).end();
}

export const redirectTo = (url) => `http://origin.test/to?${encodeURIComponent(url)}`;
