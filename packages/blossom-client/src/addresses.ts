import { BlossomError } from './errors.ts';

const LINK_PATH = /\/s\/([\w-]+)$/;

const badAddress = (message: string): BlossomError =>
  new BlossomError('usage', { code: 'bad_address', message });

/** Takes a bare host too, and the `wss://` address by which people know a buzz relay. */
function parseAddress(text: string): URL {
  const address = text.trim();
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/i.test(address);
  try {
    const url = new URL(
      address.includes('://')
        ? address.replace(/^ws/i, 'http')
        : `${isLocal ? 'http' : 'https'}://${address}`,
    );
    if (/^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  } catch {
    // The same error follows.
  }
  throw badAddress('An address must be http:// or https://, without a user name or password.');
}

/** Ends in a slash, so that paths resolve below it. */
export function parseServer(server: string | URL): URL {
  const { origin, pathname } = parseAddress(String(server));
  return new URL(`${origin}${pathname.replace(/\/?$/, '/')}`);
}

export interface BlobAddress {
  sha256: string;
  url: URL;
  /** Where the endpoints for that blob are. */
  server: URL;
}

/** Takes a blob's URL, or its hash on the given server. */
export function locateBlob(urlOrHash: string | URL, server: URL): BlobAddress {
  const name = String(urlOrHash).trim();
  const url = /^[\da-f]{64}(?:\.[\w.]+)?$/i.test(name)
    ? new URL(name.toLowerCase(), server)
    : parseAddress(name);
  // A thumbnail's URL holds its blob's hash, so a call would act on the wrong file.
  if (url.pathname.endsWith('.thumb.jpg'))
    throw badAddress('That is a thumbnail, which has no hash of its own.');
  // By BUD-01, it is the last run of 64 hex digits in the path.
  const sha256 = url.pathname
    .toLowerCase()
    .match(/[\da-f]+/g)
    ?.findLast((digits) => digits.length === 64);
  if (!sha256) throw badAddress('It names no SHA-256 hash, so it is not the address of a file.');
  return { sha256, url, server: serverAt(url, server) };
}

export const isLink = (address: string | URL): boolean => LINK_PATH.test(String(address).trim());

/** Takes a link's URL, or its id on the given server. */
export function locateLink(urlOrId: string | URL, server: URL): { id: string; server: URL } {
  const name = String(urlOrId).trim();
  const url = /^[\w-]+$/.test(name) ? new URL(`s/${name}`, server) : parseAddress(name);
  const id = LINK_PATH.exec(url.pathname)?.[1];
  if (!id) throw badAddress('It is not the address of a link.');
  return { id, server: serverAt(url, server) };
}

/** Blossom's endpoints are at the root, unless the routes are mounted under a path that leads to `media/`. */
function serverAt(url: URL, known: URL): URL {
  if (known.pathname !== '/' && url.href.startsWith(known.href)) return known;
  return parseServer(url.origin + (/^(.*\/)media\//.exec(url.pathname)?.[1] ?? '/'));
}
