import type { EventTemplate, NostrEvent } from 'nostr-tools/pure';
import { encodeHeader, TOKEN_KIND, type Verb } from './header.ts';
import { parseHost } from './hosts.ts';

/** Keeps a token usable when this device's clock runs ahead of the server's. */
const BACKDATE_SECS = 30;

const PURPOSES: Record<Verb, string> = {
  upload: 'Upload a file',
  media: 'Clean and upload a file',
  get: 'Download files',
  list: 'List my files',
  delete: 'Delete a file',
  share: 'Make or end a link to a file',
  admin: 'Act as an admin',
};

/** A NIP-07 extension's `signEvent` fits, and so does nostr-tools' `finalizeEvent` with a key. */
export type Signer = (template: EventTemplate) => NostrEvent | Promise<NostrEvent>;

/** What a new token allows, where, and for how long. */
export interface TokenScope {
  verb: Verb;
  /** The blobs that the token is for. */
  hashes?: readonly string[];
  /** Hosts or URLs. Without any, whoever receives the token can use it on another server. */
  servers?: readonly string[];
  /** The owner's name for the file, with `upload` or `media`. */
  name?: string | undefined;
  /** Sends a file that would otherwise be stopped for its owner's sake. */
  keepMetadata?: boolean | undefined;
  /** With `share`: when the link ends, in Unix seconds. */
  until?: number | undefined;
  /** What a signing prompt shows. */
  purpose?: string;
  /** Default: 300. */
  lifetimeSecs?: number;
  /** Unix seconds. */
  now?: number;
}

function domainOf(server: string): string {
  const host = parseHost(server);
  if (!host) throw new RangeError(`${JSON.stringify(server)} is neither a host nor a URL.`);
  return host.name;
}

/** Returns the whole value of the `Authorization` header. */
export async function createToken(sign: Signer, scope: TokenScope): Promise<string> {
  const { verb, hashes = [], servers = [], lifetimeSecs = 300 } = scope;
  const now = Math.floor(scope.now ?? Date.now() / 1000);
  const { name, until, keepMetadata } = scope;
  const details = { name, until, metadata: keepMetadata ? 'keep' : undefined };
  const event = await sign({
    kind: TOKEN_KIND,
    created_at: now - BACKDATE_SECS,
    content: scope.purpose ?? PURPOSES[verb],
    tags: [
      ['t', verb],
      ['expiration', String(now + lifetimeSecs)],
      ...hashes.map((hash) => ['x', hash]),
      ...servers.map((server) => ['server', domainOf(server)]),
      ...Object.entries(details).flatMap(([tag, value]) =>
        value === undefined ? [] : [[tag, String(value)]],
      ),
    ],
  });
  return encodeHeader(event);
}
