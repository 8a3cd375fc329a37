import { renderPage } from '@buzz/media-web';
import { accepts } from 'hono/accepts';
import { getMimeType } from 'hono/utils/mime';
import { isLoopback, type Community } from '../communities.ts';
import { isCached } from '../http/conditions.ts';
import type { RequestContext } from '../http/context.ts';
import { notFound } from '../http/errors.ts';
import { findAsset } from './assets.ts';

const GREETING =
  'This is a Blossom media server. PUT /upload stores a file, and GET /<sha256> reads one.\n';

const TEMPLATE = 'index.html';
const LOCAL_RELAY = 'ws://127.0.0.1:5000';

/** Where buzz-pair-relay listens, or where deploy/nginx.conf puts it. */
function usualRelay({ baseUrl }: Community): string {
  if (baseUrl.startsWith('http:') && isLoopback(baseUrl)) return LOCAL_RELAY;
  return new URL('/pair', baseUrl.replace(/^http/, 'ws')).href;
}

/** A host of no community gets only the greeting, as nothing on the page would work there. */
export async function page(c: RequestContext): Promise<Response> {
  const { settings, directory } = c.env.services;
  const community = directory().find(c.req.header('host') ?? '');
  const template = settings.page && community && (await findAsset(TEMPLATE));
  if (!template) return c.text(GREETING);

  const { html, headers } = renderPage(template.bytes.toString(), {
    pairRelay: settings.page?.pairRelay ?? usualRelay(community),
    hasPrivateReads: community.reads === 'members',
    convertsVideo: settings.convertsVideo,
    maxBytes: settings.maxBytes,
  });
  return c.html(html, 200, headers);
}

export async function pageAsset(c: RequestContext): Promise<Response> {
  const name = c.req.param('name') ?? '';
  const asset = c.env.services.settings.page && name !== TEMPLATE && (await findAsset(name));
  if (!asset) throw notFound();

  const caching = { ETag: `W/${asset.etag}`, 'Cache-Control': 'no-cache', Vary: 'Accept-Encoding' };
  if (isCached(c.req.header('if-none-match'), asset.etag))
    return new Response(null, { status: 304, headers: caching });

  const isGzipped =
    accepts(c, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip';
  return new Response(isGzipped ? asset.gzipped : asset.bytes, {
    headers: {
      ...caching,
      ...(isGzipped && { 'Content-Encoding': 'gzip' }),
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      // A worker obeys the policy of its own script, so those that see originals can load the
      // page's other files and reach nothing else.
      'Content-Security-Policy': "default-src 'none'; script-src 'self'; frame-ancestors 'none'",
    },
  });
}
