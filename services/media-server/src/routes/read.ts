import { isSha256, thumbKey } from '@buzz/bucket-index';
import type { Absence } from '@buzz/media-library';
import { once } from 'node:events';
import { finished, Readable } from 'node:stream';
import { authorize, communityOf } from '../http/access.ts';
import { isCached, requestedRange } from '../http/conditions.ts';
import type { BareContext } from '../http/context.ts';
import { notFound } from '../http/errors.ts';
import { headersOf } from './blob-headers.ts';

/** A reader that takes nothing for this long is dropped. A player then asks again by range. */
const STALLED_READER_MS = 120_000;

const HASH_LENGTH = 64;

function absent(c: BareContext, absence: Absence): Error {
  c.env.logged['absence'] = absence;
  return notFound();
}

/** Straight to the socket, so that a reader who leaves always closes the file or the S3 connection. */
function send(
  c: BareContext,
  status: number,
  headers: Record<string, string>,
  body?: Uint8Array | Readable,
): void {
  const { incoming, outgoing, services } = c.env;
  outgoing.writeHead(status, headers);
  if (!(body instanceof Readable)) {
    outgoing.end(body);
    // Most answers fit in the system's buffer, and need no timer.
    if (outgoing.writableLength > 0) outgoing.setTimeout(STALLED_READER_MS);
    return;
  }

  if (incoming.socket.destroyed) return void body.destroy();
  outgoing.setTimeout(STALLED_READER_MS);
  finished(outgoing, () => body.destroy());
  finished(body, (error) => {
    if (!error || outgoing.destroyed) return;
    services.log.warn(
      { blob: headers['ETag'], cause: error.message },
      'the store broke off a download',
    );
    outgoing.destroy();
  });
  body.pipe(outgoing);
}

export async function read(c: BareContext, name: string): Promise<void> {
  const sha256 = name.slice(0, HASH_LENGTH);
  if (!isSha256(sha256) || (name[HASH_LENGTH] ?? '.') !== '.') throw notFound();
  const variant = name.endsWith('.jpg') && name === thumbKey(sha256) ? 'thumbnail' : 'blob';
  const community = communityOf(c);
  if (community.reads === 'members') authorize(c, community, 'get', sha256);

  // An answer that waits behind another never hears that its client has left, so it may hold nothing open.
  if (!c.env.outgoing.socket) await once(c.env.outgoing, 'socket');
  const { library } = c.env.services;
  // A cached answer goes out without any `await`, which is a tenth faster.
  const file =
    library.recall(community.id, sha256, variant) ??
    (await library.find(community.id, sha256, variant));
  if (typeof file === 'string') throw absent(c, file);

  const { method, headers: asked } = c.env.incoming;
  const { etag, caching, headers } = headersOf(file, sha256, variant, community.reads);
  if (isCached(asked['if-none-match'], etag)) return send(c, 304, caching);
  if (method === 'HEAD') return send(c, 200, headers);

  const isSameVersion = (asked['if-range'] ?? etag) === etag;
  const range = isSameVersion ? requestedRange(asked.range, file.size) : undefined;
  const coming = file.read ? file.read() : file.open(range);
  const body = coming instanceof Promise ? await coming : coming;
  if (!body) throw absent(c, 'object_absent');
  if (!range) return send(c, 200, headers, body);

  const partial = {
    'Content-Length': String(range.end - range.start + 1),
    'Content-Range': `bytes ${range.start}-${range.end}/${file.size}`,
  };
  const part = body instanceof Readable ? body : body.subarray(range.start, range.end + 1);
  return send(c, 206, { ...headers, ...partial }, part);
}
