import type { Community } from '@buzz/media-library';
import { PAGE_FOLDER, renderPage } from '@buzz/media-web';
import { getMimeType } from 'hono/utils/mime';
import { parseAccept } from 'hono/utils/accept';
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { isLoopback } from '../communities.ts';
import { content, empty, text, type Answer } from '../http/answer.ts';
import { isCached } from '../http/conditions.ts';
import { headerOf, type RoutedExchange } from '../http/context.ts';
import { notFound } from '../http/errors.ts';
import { parameterOf } from '../routes/parameters.ts';

const TEMPLATE = 'index.html';
const LOCAL_RELAY = 'ws://127.0.0.1:5000';

interface Asset {
  bytes: Buffer;
  gzipped: Buffer;
  etag: string;
}

async function load(name: string): Promise<[string, Asset]> {
  const bytes = await readFile(new URL(name, PAGE_FOLDER));
  const etag = `"${createHash('sha256').update(bytes).digest('base64url')}"`;
  return [name, { bytes, etag, gzipped: await promisify(gzip)(bytes) }];
}

let assets: Map<string, Asset> | undefined;

/** A name from a request is looked up, and never becomes a path. */
async function findAsset(name: string): Promise<Asset | undefined> {
  assets ??= new Map(await Promise.all((await readdir(PAGE_FOLDER)).map(load)));
  return assets.get(name);
}

export const greeting = (): Answer =>
  text(
    200,
    'This is a Blossom media server. PUT /upload stores a file, and GET /<sha256> reads one.',
  );

/** Where buzz-pair-relay listens, or where deploy/nginx.conf puts it. */
function usualRelay({ baseUrl }: Community): string {
  if (baseUrl.startsWith('http:') && isLoopback(baseUrl)) return LOCAL_RELAY;
  return new URL('/pair', baseUrl.replace(/^http/, 'ws')).href;
}

/** A host of no community gets only the greeting, as nothing on the page would work there. */
export async function page({ services, headers: asked, request }: RoutedExchange): Promise<Answer> {
  const { membership, switches } = services;
  const community = membership.communityAt(asked.host ?? '');
  const template = community && (await findAsset(TEMPLATE));
  if (!template) return greeting();

  // The page's URLs are relative, so at the path of a mount it must first step inside that path.
  const lastSegment = request.path.slice(request.path.lastIndexOf('/') + 1);
  if (!['', TEMPLATE].includes(lastSegment))
    return empty(307, { Location: `./${encodeURIComponent(lastSegment)}/${TEMPLATE}` });

  const { html, headers } = renderPage(template.bytes.toString(), {
    pairRelay: switches.page?.pairRelay ?? usualRelay(community),
  });
  return content(200, 'text/html; charset=utf-8', Buffer.from(html), headers);
}

export async function pageAsset(exchange: RoutedExchange): Promise<Answer> {
  const name = parameterOf(exchange, 'name');
  const asset = name !== TEMPLATE && (await findAsset(name));
  if (!asset) throw notFound();

  const caching = { ETag: `W/${asset.etag}`, 'Cache-Control': 'no-cache', Vary: 'Accept-Encoding' };
  if (isCached(exchange.headers['if-none-match'], asset.etag)) return empty(304, caching);

  const encodings = parseAccept(headerOf(exchange, 'accept-encoding') ?? '');
  const isGzipped = encodings.some(({ type, q }) => type === 'gzip' && q > 0);
  const type = getMimeType(name) ?? 'application/octet-stream';
  return content(200, type, isGzipped ? asset.gzipped : asset.bytes, {
    ...caching,
    ...(isGzipped && { 'Content-Encoding': 'gzip' }),
    // A worker obeys the policy of its own script, so those that see originals can load the
    // page's other files and reach nothing else.
    'Content-Security-Policy':
      "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'",
  });
}
