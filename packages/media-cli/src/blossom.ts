import { createToken, type TokenScope } from '@buzz/blossom-auth';
import { z } from 'zod';
import { usageError } from './failure.ts';
import type { Identity } from './identity.ts';

/** BUD-02. What else a server says is kept for `--json`. */
export const Descriptor = z.looseObject({
  url: z.string(),
  sha256: z.string(),
  size: z.coerce.number(),
  type: z.string().nullish(),
  uploaded: z.coerce.number().optional(),
});

export interface ServerOptions {
  server: URL;
  keyFile?: string;
}

/** Takes a bare host, and the `wss://` address by which people know a buzz relay. */
export function parseServer(text: string): URL {
  const address = text.trim();
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/i.test(address);
  const url = URL.parse(
    address.includes('://')
      ? address.replace(/^ws/i, 'http')
      : `${isLocal ? 'http' : 'https'}://${address}`,
  );
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw usageError('Give an http:// or https:// address, without a user name or password.');
  }
  return url;
}

/** By BUD-01, the last run of 64 hex digits in the path. */
export function hashOfBlobAt({ pathname }: URL): string {
  // A thumbnail's URL holds its blob's hash, so a command would act on the wrong file.
  if (pathname.endsWith('.thumb.jpg'))
    throw usageError("That is a thumbnail, which has no hash of its own. Give the blob's URL.");
  const hash = pathname
    .toLowerCase()
    .match(/(?<![\da-f])[\da-f]{64}(?![\da-f])/g)
    ?.at(-1);
  if (!hash) throw usageError('It names no SHA-256 hash, so it is not the address of a blob.');
  return hash;
}

/** Takes a blob's URL, or its hash on the given server. */
export function blobUrl(text: string, server: URL): URL {
  const name = text.trim();
  return /^[\da-f]{64}(?:\.[\w.]+)?$/i.test(name)
    ? new URL(`/${name.toLowerCase()}`, server)
    : parseServer(name);
}

/** The token is good for that one server. */
export async function authorization(
  { sign }: Identity,
  url: URL,
  scope: TokenScope,
): Promise<{ authorization: string }> {
  return { authorization: await createToken(sign, { ...scope, servers: [url.href] }) };
}
