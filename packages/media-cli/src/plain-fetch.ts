// As much of `fetch` as the client uses, over node:http. Node's own compiles an HTTP parser from
// WebAssembly in each process, which takes longer than all the rest of a short command.
import type { IncomingMessage } from 'node:http';

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 20;
const CONNECT_MS = 10_000;
const WITHOUT_BODY = [204, 205, 304];
/** For the server that was asked, and not for another that it points to. */
const CREDENTIALS = ['authorization', 'x-auth-tag'];

function exchange(url: URL, init: RequestInit, headers: Headers): Promise<IncomingMessage> {
  const { method, signal, body } = init;
  const { request } = process.getBuiltinModule(
    url.protocol === 'https:' ? 'node:https' : 'node:http',
  );
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let answer: IncomingMessage | undefined;
    const outgoing = request(url, { method, headers: Object.fromEntries(headers) });
    outgoing.on('error', reject).on('response', (incoming) => resolve((answer = incoming)));
    outgoing.on('socket', (socket) => {
      // The system itself tries a silent host for two minutes.
      const giveUp = (): unknown =>
        socket.connecting && outgoing.destroy(new Error('the connection timed out'));
      if (socket.connecting) setTimeout(giveUp, CONNECT_MS).unref();
    });
    signal?.addEventListener('abort', () => {
      // An exchange that is over leaves its connection to the next.
      if (answer?.complete && outgoing.writableFinished) answer.resume();
      else outgoing.destroy(new Error('The request was ended.'));
    });
    if (body instanceof ReadableStream)
      process.getBuiltinModule('node:stream').pipeline(body, outgoing, () => {});
    else outgoing.end(body);
  });
}

/** Some hosts compress although they were asked not to. */
function unpacked(answer: IncomingMessage): AsyncIterable<Uint8Array> {
  const encoding = answer.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return answer;
  const { createBrotliDecompress, createUnzip } = process.getBuiltinModule('node:zlib');
  const unpacker = encoding === 'br' ? createBrotliDecompress() : createUnzip();
  return process.getBuiltinModule('node:stream').pipeline(answer, unpacker, () => {});
}

function responseOf(answer: IncomingMessage): Response {
  const { statusCode: status = 0, headersDistinct } = answer;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  // `Readable.toWeb` would copy each piece.
  const body = WITHOUT_BODY.includes(status) ? null : ReadableStream.from(unpacked(answer));
  return new Response(body, { status, headers });
}

async function follow(start: URL, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  // Some firewalls refuse a request without an agent.
  headers.set('User-Agent', 'node');
  headers.set('Accept-Encoding', 'identity');
  for (let url = start, count = 0; count <= MAX_REDIRECTS; count++) {
    const answer = await exchange(url, init, headers);
    const { location } = answer.headers;
    if (init.redirect !== 'follow' || !location || !REDIRECTS.includes(answer.statusCode ?? 0))
      return responseOf(answer);
    answer.destroy();
    const next = new URL(location, url);
    if (next.origin !== url.origin) for (const name of CREDENTIALS) headers.delete(name);
    url = next;
  }
  throw new Error('too many redirects');
}

/** It fails as `fetch` does, with the reason as the error's `cause`. */
export const plainFetch: typeof fetch = (url, init = {}) =>
  follow(new URL(url instanceof Request ? url.url : url), init).catch((cause: unknown) => {
    throw new TypeError('fetch failed', { cause });
  });
