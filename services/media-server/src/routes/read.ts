import { classifyKey, isSha256 } from '@buzz/bucket-index';
import type { Absence, ReadableFile, Variant } from '@buzz/media-library';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { pipeline, type Readable } from 'node:stream';
import { authorize, communityOf } from '../http/access.ts';
import { isCached, requestedRange } from '../http/conditions.ts';
import type { RequestContext } from '../http/context.ts';
import { notFound } from '../http/errors.ts';

/** A reader that takes nothing for this long is dropped. A player then asks again by range. */
const STALLED_READER_MS = 120_000;

const CACHE_CONTROL = {
  public: 'public, max-age=31536000, s-maxage=300, immutable',
  members: 'private, max-age=31536000, immutable',
};

/** Browsers centre and fit a picture that is opened on its own with inline styles. */
const SANDBOX = "default-src 'none'; style-src 'unsafe-inline'; sandbox";
/** Opened on its own, a video is a page that fetches the file again, from its own origin. */
const VIDEO_SANDBOX = "default-src 'none'; media-src 'self'; sandbox allow-same-origin";

function targetOf(name: string): { sha256: string; variant: Variant } {
  const [sha256 = ''] = name.split('.');
  if (!isSha256(sha256)) throw notFound();
  return { sha256, variant: classifyKey(name).class === 'thumb' ? 'thumbnail' : 'blob' };
}

function contentHeaders({ mimeType, name }: ReadableFile): Record<string, string> {
  // A bucket that another server filled may hold SVG, which is a document and not a picture.
  const isInline = /^(?:image|video)\/(?!.*xml)/i.test(mimeType);
  return {
    'Content-Type': mimeType,
    'Content-Disposition': `${isInline ? 'inline' : 'attachment'}; filename="${name}"`,
    'Content-Security-Policy': mimeType.startsWith('video/') ? VIDEO_SANDBOX : SANDBOX,
    'Accept-Ranges': 'bytes',
  };
}

function absent(c: RequestContext, absence: Absence): Error {
  c.env.logged['absence'] = absence;
  return notFound();
}

/** Straight to the socket, so that a reader who leaves always closes the file or the S3 connection. */
function send(
  c: RequestContext,
  status: number,
  headers: Record<string, string>,
  body: Readable,
): Response {
  const { outgoing } = c.env;
  outgoing.setTimeout(STALLED_READER_MS).writeHead(status, headers);
  pipeline(body, outgoing, (error) => {
    if (
      !error ||
      error.code === 'ERR_STREAM_PREMATURE_CLOSE' ||
      error.code === 'ERR_STREAM_UNABLE_TO_PIPE'
    )
      return;
    c.env.services.log.warn(
      { path: c.req.path, cause: error.message },
      'the store broke off a download',
    );
  });
  return RESPONSE_ALREADY_SENT;
}

export async function read(c: RequestContext): Promise<Response> {
  const { sha256, variant } = targetOf(c.req.param('name') ?? '');
  const community = communityOf(c);
  if (community.reads === 'members') authorize(c, community, 'get', sha256);

  const file = await c.env.services.library.find(community.id, sha256, variant);
  if (typeof file === 'string') throw absent(c, file);

  const etag = variant === 'blob' ? `"${sha256}"` : `"${sha256}-thumb-${file.size}"`;
  const caching = { ETag: etag, 'Cache-Control': CACHE_CONTROL[community.reads] };
  if (isCached(c.req.header('if-none-match'), etag))
    return new Response(null, { status: 304, headers: caching });

  const headers = { ...caching, ...contentHeaders(file), 'Content-Length': String(file.size) };
  if (c.req.method === 'HEAD') return new Response(null, { headers });

  const isSameVersion = (c.req.header('if-range') ?? etag) === etag;
  const range = isSameVersion ? requestedRange(c.req.header('range'), file.size) : undefined;
  const body = await file.open(range);
  if (!body) throw absent(c, 'object_absent');
  if (!range) return send(c, 200, headers, body);

  const partial = {
    'Content-Length': String(range.end - range.start + 1),
    'Content-Range': `bytes ${range.start}-${range.end}/${file.size}`,
  };
  return send(c, 206, { ...headers, ...partial }, body);
}
