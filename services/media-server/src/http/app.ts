import { StoreError } from '@buzz/media-library';
import { Hono } from 'hono';
import { page, pageAsset } from '../page/routes.ts';
import { health, readiness } from '../routes/health.ts';
import { mirror } from '../routes/mirror.ts';
import { list, remove } from '../routes/owned.ts';
import { preflight } from '../routes/preflight.ts';
import { read } from '../routes/read.ts';
import { report } from '../routes/report.ts';
import { cleanAndUpload, upload } from '../routes/upload.ts';
import { causeOf } from '../storage.ts';
import type { App, Exchange, RequestContext, Services } from './context.ts';
import { answerFor, notFound } from './errors.ts';
import { lingering } from './linger.ts';

function respondWithError(error: unknown, c: RequestContext): Response {
  const { status, code, headers, body } = answerFor(error);
  c.env.services.metrics.refusals.inc({ code });
  c.env.logged['code'] = code;
  if (error instanceof StoreError) c.env.logged['cause'] = causeOf(error);
  if (status === 500) c.env.logged['err'] = error;

  const { incoming } = c.env;
  const mayBeSending = c.req.method !== 'GET' && c.req.method !== 'HEAD' && !incoming.readableEnded;
  return new Response(mayBeSending ? lingering(body, incoming) : body, { status, headers });
}

function levelFor(method: string, status: number): 'error' | 'info' | 'debug' {
  if (status >= 500) return 'error';
  return status >= 400 || method === 'PUT' || method === 'DELETE' ? 'info' : 'debug';
}

/** The log holds no user's key, and no query. */
const loggedPath = (url: string): string =>
  new URL(url).pathname.replace(/\/list\/.*/, '/list/{pubkey}');

type Handler = (c: RequestContext) => Response | Promise<Response>;

const named =
  (route: string, handle: Handler): Handler =>
  (c) => {
    c.env.route = route;
    return handle(c);
  };

function createRouter(): Hono<{ Bindings: Exchange }> {
  const routes: [method: string, paths: string[], name: string, handle: Handler][] = [
    ['OPTIONS', ['*'], 'other', (c) => c.body(null, 204, { 'Access-Control-Max-Age': '86400' })],
    ['PUT', ['/upload'], 'upload', (c) => upload(c, { isMediaOnly: false })],
    ['PUT', ['/media/upload'], 'upload', (c) => upload(c, { isMediaOnly: true })],
    ['PUT', ['/media'], 'media', cleanAndUpload],
    ['PUT', ['/mirror'], 'mirror', mirror],
    ['PUT', ['/report'], 'report', report],
    ['DELETE', ['/media/:name', '/:name'], 'delete', remove],
    // Hono routes HEAD to the handler for GET.
    ['GET', ['/upload'], 'preflight', (c) => preflight(c, 'upload')],
    ['GET', ['/media'], 'preflight', (c) => preflight(c, 'media')],
    ['GET', ['/healthz'], 'health', health],
    ['GET', ['/readyz'], 'health', (c) => readiness(c.env.services.isReady)],
    ['GET', ['/'], 'other', page],
    ['GET', ['/page/:name'], 'other', pageAsset],
    ['GET', ['/list/:pubkey'], 'list', list],
    ['GET', ['/media/:name', '/:name'], 'read', read],
  ];
  const router = new Hono<{ Bindings: Exchange }>();
  for (const [method, paths, name, handle] of routes) router.on(method, paths, named(name, handle));
  return router.notFound((c) => respondWithError(notFound(), c)).onError(respondWithError);
}

/** There is no middleware, so that a read pays for one observation and nothing else. */
export function createApp(services: Services): App {
  const router = createRouter();
  const { log, metrics } = services;
  return async (request, { incoming, outgoing }) => {
    const startedAt = performance.now();
    const exchange: Exchange = { incoming, outgoing, services, route: 'other', logged: {} };
    const response = await router.fetch(request, exchange);
    const status = outgoing.headersSent ? outgoing.statusCode : response.status;
    const ms = performance.now() - startedAt;
    metrics.latency.observe({ route: exchange.route, status }, ms / 1000);

    const { method } = request;
    const level = levelFor(method, status);
    if (log.isLevelEnabled(level)) {
      const path = loggedPath(request.url);
      log[level]({ method, path, status, ms: Math.round(ms), ...exchange.logged }, 'request');
    }
    return response;
  };
}
