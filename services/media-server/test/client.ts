import { createAuthTag, createToken } from '@buzz/blossom-auth';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

export function newUser() {
  const key = generateSecretKey();
  const sign = (template) => finalizeEvent(template, key);
  return {
    key,
    sign,
    pubkey: getPublicKey(key),
    token: (verb, scope) => createToken(sign, { verb, ...scope }),
  };
}

export const someone = newUser();

/** Unlike fetch, this sends `Host` and `Origin` as given. */
export async function call(server, method, path, headers = {}, body = Buffer.alloc(0)) {
  const [response] = await once(
    request(server.url + path, { method, headers, agent: false }).end(body),
    'response',
  );
  const bytes = await buffer(response);
  const json =
    bytes.length > 0 && response.headers['content-type']?.startsWith('application/json')
      ? JSON.parse(bytes)
      : {};
  return {
    status: response.statusCode,
    headers: response.headers,
    bytes,
    json,
    outcome: `${response.statusCode} ${json.code ?? ''}`.trim(),
  };
}

export async function upload(
  server,
  bytes,
  { user = someone, path = '/upload', headers = {}, scope = {} } = {},
) {
  const authorization = await user.token(path === '/media' ? 'media' : 'upload', {
    hashes: [hashOf(bytes)],
    ...scope,
  });
  return call(server, 'PUT', path, { authorization, ...user.headers, ...headers }, bytes);
}

export async function remove(server, bytes, user = someone) {
  const authorization = await user.token('delete', { hashes: [hashOf(bytes)] });
  return call(server, 'DELETE', `/${hashOf(bytes)}`, { authorization });
}

export const download = (server, bytes) => call(server, 'GET', `/${hashOf(bytes)}`);

export const reportOf = (bytes, user = someone, content = '') =>
  user.sign({ kind: 1984, created_at: 1, content, tags: [['x', hashOf(bytes), 'spam']] });

export const putJson = (server, path, value, headers = {}) =>
  call(server, 'PUT', path, headers, Buffer.from(JSON.stringify(value)));

/** Sends only the head of an upload, and leaves the socket to the test. */
export async function beginUpload(server, bytes, headers = {}, path = '/upload') {
  const { host, hostname, port } = new URL(server.url);
  const authorization =
    headers.authorization ?? (await someone.token(path.slice(1), { hashes: [hashOf(bytes)] }));
  const lines = Object.entries({
    host,
    authorization,
    'content-length': bytes.length,
    ...headers,
  }).map(([name, value]) => `${name}: ${value}\r\n`);
  const socket = connect(Number(port), hostname).setEncoding('latin1');
  socket.write(`PUT ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
  return socket;
}

export const nextAnswer = async (socket) => (await once(socket, 'data'))[0];

/** A request with a token of this verb, which names the server and any further `scope`. */
export async function ask(server, user, verb, method, path, { scope, headers, body } = {}) {
  const authorization = await user.token(verb, { servers: ['localhost'], ...scope });
  const bytes = body === undefined || body instanceof Uint8Array ? body : JSON.stringify(body);
  return call(server, method, path, { authorization, ...user.headers, ...headers }, bytes);
}

/** A key that acts for `owner`. `upload` and `ask` send its proof. */
export function agentOf(owner, conditions = '') {
  const agent = newUser();
  return {
    ...agent,
    headers: { 'x-auth-tag': createAuthTag(owner.key, agent.pubkey, conditions) },
  };
}

export function share(server, bytes, user = someone, until = Math.floor(Date.now() / 1000) + 60) {
  return ask(server, user, 'share', 'POST', '/links', {
    scope: { hashes: [hashOf(bytes)], until },
  });
}

/** Follows a link as an outsider does. */
export const follow = (server, { url }, headers) =>
  call(server, 'GET', new URL(url).pathname, headers);
