import { StoreError } from '@buzz/media-library';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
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
import { ON_EVERY_ANSWER } from './common-headers.ts';
import type { App, Exchange, RequestContext, Services } from './context.ts';
import { answerFor, notFound, type ErrorAnswer } from './errors.ts';
import { lingering } from './linger.ts';

const BLOB_PATH = /^(?:\/media)?\/([0-9a-f]{64}[\w.]*)(?:\?|$)/;

function answerAndNote(error: unknown, { services, logged }: Exchange): ErrorAnswer {
  const answer = answerFor(error);
  services.metrics.refusals.inc({ code: answer.code });
  logged['code'] = answer.code;
  if (error instanceof StoreError) logged['cause'] = causeOf(error);
  if (answer.status === 500) logged['err'] = error;
  return answer;
}

function respondWithError(error: unknown, c: RequestContext): Response {
  const { status, headers, body } = answerAndNote(error, c.env);
  const { incoming } = c.env;
  const mayBeSending = c.req.method !== 'GET' && c.req.method !== 'HEAD' && !incoming.readableEnded;
  return new Response(mayBeSending ? lingering(body, incoming) : body, { status, headers });
}

function levelFor(method: string, status: number): 'error' | 'info' | 'debug' {
  if (status >= 500) return 'error';
  return status >= 400 || method === 'PUT' || method === 'DELETE' ? 'info' : 'debug';
}

/** The log holds no user's key, and no query. */
const loggedPath = (url = ''): string =>
  (URL.parse(url, 'http://host')?.pathname ?? '').replace(/\/list\/.*/, '/list/{pubkey}');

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
    [
      'GET',
      ['/media/:name', '/:name'],
      'read',
      (c) => read(c, c.req.param('name') ?? '').then(() => RESPONSE_ALREADY_SENT),
    ],
  ];
  const router = new Hono<{ Bindings: Exchange }>();
  for (const [method, paths, name, handle] of routes) router.on(method, paths, named(name, handle));
  return router.notFound((c) => respondWithError(notFound(), c)).onError(respondWithError);
}

function record(
  { incoming, services, route, logged }: Exchange,
  status: number,
  startedAt: number,
): void {
  const { log, metrics, settings } = services;
  const ms = performance.now() - startedAt;
  if (settings.metricsBind) metrics.latency.observe({ route, status }, ms / 1000);

  const { method = '', url } = incoming;
  const level = levelFor(method, status);
  if (log.isLevelEnabled(level))
    log[level]({ method, path: loggedPath(url), status, ms: Math.round(ms), ...logged }, 'request');
}

async function readDirectly(env: Exchange, name: string): Promise<void> {
  const startedAt = performance.now();
  try {
    await read({ env }, name);
  } catch (error) {
    const { status, headers, body } = answerAndNote(error, env);
    env.outgoing.writeHead(status, { ...ON_EVERY_ANSWER, ...headers }).end(body);
  }
  record(env, env.outgoing.statusCode, startedAt);
}

/** The router and its adapter cost more than a cached read, so the usual spelling of one goes round them. */
export function createApp(services: Services): App {
  const router = createRouter();
  return {
    async fetch(request, { incoming, outgoing }) {
      const startedAt = performance.now();
      const exchange: Exchange = { incoming, outgoing, services, route: 'other', logged: {} };
      const response = await router.fetch(request, exchange);
      record(exchange, outgoing.headersSent ? outgoing.statusCode : response.status, startedAt);
      return response;
    },
    takeRead(incoming, outgoing) {
      const { method, url = '', headers } = incoming;
      const name =
        (method === 'GET' || method === 'HEAD') && headers.host && BLOB_PATH.exec(url)?.[1];
      if (name)
        void readDirectly({ incoming, outgoing, services, route: 'read', logged: {} }, name);
      return Boolean(name);
    },
  };
}
