import { once } from 'node:events';
import { request } from 'node:http';
import { ask, hashOf, someone } from './client.ts';

const PATCHING = { 'content-type': 'application/offset+octet-stream' };

/** The requests of one resumable upload. Each takes the server to ask. */
export function resumable(bytes, { user = someone, verb = 'upload', sha256 = hashOf(bytes) } = {}) {
  const path = `/tus/${verb}/${sha256}`;
  const send = (server, method, target, headers, { body, scope } = {}) =>
    ask(server, user, verb, method, target, {
      scope: { hashes: [sha256], ...scope },
      headers: { 'tus-resumable': '1.0.0', ...headers },
      body,
    });
  return {
    path,
    send: (server, method, headers) => send(server, method, path, headers),
    create: (server, headers) =>
      send(server, 'POST', `/tus/${verb}`, { 'upload-length': bytes.length, ...headers }),
    offset: async (server) => Number((await send(server, 'HEAD', path)).headers['upload-offset']),
    patch: (server, from, to = bytes.length, scope = {}) =>
      send(
        server,
        'PATCH',
        path,
        { ...PATCHING, 'upload-offset': from },
        { body: bytes.subarray(from, to), scope },
      ),
    /** Promises the whole rest, sends it up to `to`, and leaves the request to the test. */
    async begin(server, from, to) {
      const headers = {
        ...PATCHING,
        authorization: await user.token(verb, { hashes: [sha256] }),
        'tus-resumable': '1.0.0',
        'upload-offset': from,
        'content-length': bytes.length - from,
        expect: '100-continue',
      };
      const sending = request(server.url + path, { method: 'PATCH', headers, agent: false });
      await once(
        sending.on('error', () => {}),
        'continue',
      );
      await new Promise((resolve) => sending.write(bytes.subarray(from, to), resolve));
      return sending;
    },
  };
}
