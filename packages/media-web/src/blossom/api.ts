import { createToken, type TokenScope } from '@buzz/blossom-auth';
import type { Removed } from '@buzz/media-validation/clean';
import type { Identity } from '../keys/identity.ts';
import type { Watch } from '../workers/call.ts';
import type { Content } from '../uploads/cleaner.worker.ts';
import { request, ServerError } from './request.ts';

/** A browser hears a refusal only after it has sent everything, so above this it asks first. */
const PREFLIGHT_BYTES = 1_000_000;
const READ_TOKEN_SECS = 1800;

/** BUD-02. */
export interface Descriptor {
  url: string;
  sha256: string;
  size: number;
  type: string;
  uploaded: number;
  dim?: string;
  blurhash?: string;
  thumb?: string;
  duration?: number;
}

/** `PUT /media` also says what it did. */
export type Stored = Descriptor & { removed?: Removed[]; changes?: string[] };

async function signed({ sign }: Identity, scope: TokenScope): Promise<Record<string, string>> {
  return { Authorization: await createToken(sign, { ...scope, servers: [location.host] }) };
}

/** `upload` stores the exact bytes, and `media` has the server clean them. */
export async function put(
  identity: Identity,
  verb: 'upload' | 'media',
  { blob, sha256 }: Content,
  { signal, onProgress }: Watch,
): Promise<Stored> {
  const headers = { ...(await signed(identity, { verb, hashes: [sha256] })), 'X-SHA-256': sha256 };
  const call = { path: verb, headers, signal };
  // Nor should an original be shown to a server that is going to refuse it.
  if (blob.size > PREFLIGHT_BYTES || verb === 'media') {
    const declared = { ...headers, 'X-Content-Length': String(blob.size) };
    await request({ ...call, method: 'HEAD', headers: declared });
  }
  const answer = await request({ ...call, method: 'PUT', body: blob, onProgress });
  return (await answer.json()) as Stored;
}

export async function list(identity: Identity, limit: number, cursor = ''): Promise<Descriptor[]> {
  const path = `list/${identity.pubkey}?limit=${limit}&cursor=${cursor}`;
  const headers = await signed(identity, { verb: 'list' });
  return (await (await request({ method: 'GET', path, headers })).json()) as Descriptor[];
}

export async function remove(identity: Identity, sha256: string): Promise<void> {
  const headers = await signed(identity, { verb: 'delete', hashes: [sha256] });
  await request({ method: 'DELETE', path: sha256, headers }).catch((error: unknown) => {
    // Another device with the same key has deleted it already.
    if (!(error instanceof ServerError && error.code === 'not_found')) throw error;
  });
}

/** One token serves many reads, or an extension would ask about every thumbnail. */
let readToken: { pubkey: string; renewAt: number; headers: ReturnType<typeof signed> } | undefined;

export async function readPrivately(identity: Identity, path: string): Promise<Blob> {
  if (readToken?.pubkey !== identity.pubkey || readToken.renewAt < Date.now()) {
    readToken = {
      pubkey: identity.pubkey,
      renewAt: Date.now() + (READ_TOKEN_SECS / 2) * 1000,
      headers: signed(identity, { verb: 'get', lifetimeSecs: READ_TOKEN_SECS }),
    };
    readToken.headers.catch(() => (readToken = undefined));
  }
  return (await request({ method: 'GET', path, headers: await readToken.headers })).blob();
}

/** A link names the base URL's host, and this page may have been opened under another. */
export const pathOf = (url: string): string => url.slice(url.lastIndexOf('/') + 1);
