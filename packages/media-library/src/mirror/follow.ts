import { request, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { dial, type MirrorNetwork } from './dial.ts';
import { MirrorRefused } from '../refused.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** GETs a URL and follows its redirects, each through the guard, to an answer of another kind. */
export async function follow(
  text: string,
  network: MirrorNetwork,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  let url = readUrl(text);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await get(url, await dial(url, network, signal));
    const { location } = response.headers;
    if (!REDIRECTS.has(response.statusCode ?? 0) || location === undefined) return response;
    response.destroy();
    // Node reads headers as Latin-1, and servers write them in UTF-8.
    url = readUrl(Buffer.from(location, 'latin1').toString(), url);
  }
  const message = `The origin redirects more than ${MAX_REDIRECTS} times.`;
  throw new MirrorRefused('origin_failed', message);
}

/** No message repeats the URL, which may hold a password or a signature. */
function readUrl(text: string, redirectedFrom?: URL): URL {
  const refuse = (fault: string): MirrorRefused =>
    redirectedFrom
      ? new MirrorRefused('origin_failed', `The origin redirects to a URL that ${fault}.`)
      : new MirrorRefused('bad_url', `The URL ${fault}.`);
  const url = URL.parse(text, redirectedFrom?.href);
  if (!url) throw refuse('is not complete and well formed');
  if (!['http:', 'https:'].includes(url.protocol)) throw refuse('is neither http nor https');
  if (url.username || url.password) throw refuse('holds a user name or password');
  return url;
}

function get(url: URL, socket: Socket): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const fail = (cause?: Error): void =>
      reject(new MirrorRefused('origin_failed', `${url.host} gave no HTTP answer.`, { cause }));
    // With no agent, there is no proxy from the environment, no pool and no second lookup.
    request({
      createConnection: () => socket,
      path: url.pathname + url.search,
      headers: {
        Host: url.host,
        Accept: '*/*',
        'Accept-Encoding': 'identity',
        'User-Agent': 'buzz-media-server',
      },
    })
      .on('response', resolve)
      .on('error', fail)
      .on('close', fail)
      .end();
  });
}
