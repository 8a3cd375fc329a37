import { BlossomClient, type ClientOptions, type Watch } from '@buzz/blossom-client';
import type { Run } from './batch.ts';
import { usageError } from './failure.ts';
import { loadIdentity, type Identity, type KeyFlag } from './identity.ts';
import { plainFetch } from './plain-fetch.ts';

/** Longer than a server keeps an upload waiting for its turn. */
const SILENCE_SECS = 180;
/** A proxy cannot reach this machine's own services. */
const LOOPBACK = 'localhost,127.0.0.1,[::1]';

const ACTIVITIES = {
  cleaning: 'cleaning',
  converting: 'the server is converting',
  hashing: 'reading',
  signing: 'signing for',
  sending: 'uploading',
  storing: 'the server is storing',
  downloading: 'downloading',
};

export interface ServerFlags extends KeyFlag {
  server: string;
}

const variable = (name: string): string | undefined =>
  (process.env[name.toLowerCase()] ?? process.env[name])?.trim() || undefined;

function proxyIn(name: string): string | undefined {
  const text = variable(name);
  if (!text) return undefined;
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  // The value may hold a password, so it is not repeated.
  if (!url || !/^https?:$/.test(url.protocol))
    throw usageError(`${name} must be an http:// or https:// address.`);
  return url.href;
}

/** Node 20's own `fetch` ignores the proxy variables. */
async function fetchThroughProxy(): Promise<typeof fetch | undefined> {
  const [httpProxy, httpsProxy] = [proxyIn('HTTP_PROXY'), proxyIn('HTTPS_PROXY')];
  const noProxy = variable('NO_PROXY') ?? '';
  if ((!httpProxy && !httpsProxy) || noProxy === '*') return undefined;
  const undici = await import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: `${LOOPBACK},${noProxy}`,
    // Most proxies open tunnels to port 443 only.
    proxyTunnel: false,
  });
  // Its types are those of a later version than Node's own.
  const send = undici.fetch as (url: unknown, init: object) => Promise<Response>;
  return (url, init) => send(url, { ...init, dispatcher });
}

function authTag(): string | undefined {
  const text = process.env['BUZZ_AUTH_TAG']?.trim();
  if (!text) return undefined;
  try {
    const json = JSON.stringify(JSON.parse(text));
    if (/^\["auth",[ -~]+$/.test(json)) return json;
  } catch {
    // The same error follows.
  }
  throw usageError('BUZZ_AUTH_TAG must be the JSON that buzz-media auth-tag prints: ["auth",...].');
}

export interface Session {
  client: BlossomClient;
  /** Read, or made, when it is first needed: a public download needs none. */
  identity: () => Promise<Identity>;
}

export async function connect(
  { output }: Run,
  { server, keyFile }: ServerFlags,
  prepare?: ClientOptions['prepare'],
): Promise<Session> {
  let loading: Promise<Identity> | undefined;
  const identity = (): Promise<Identity> => (loading ??= loadIdentity(keyFile, output));
  const client = new BlossomClient({
    server,
    signer: {
      getPublicKey: async () => (await identity()).pubkey,
      signEvent: async (template) => (await identity()).sign(template),
    },
    prepare,
    authTag: authTag(),
    fetch: (await fetchThroughProxy()) ?? plainFetch,
    silenceSecs: SILENCE_SECS,
  });
  return { client, identity };
}

/** Shows a call's progress, and lets Ctrl-C end it. */
export function watchOf({ output, signal }: Run, subject = ''): Watch {
  return {
    signal,
    onProgress(progress) {
      if (progress.stage === 'waiting')
        output.remark(`The server is ${progress.reason}. Trying again in ${progress.secs} s.`);
      else if (progress.stage === 'cancelling')
        output.remark(`${subject}: waiting for the server, to take it back`);
      else output.progress(`${ACTIVITIES[progress.stage]} ${subject}`, progress.fraction);
    },
  };
}
