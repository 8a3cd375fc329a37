import { StoreError } from '@buzz/media-library';
import { Hono, type Next } from 'hono';
import { read } from '../routes/read.ts';
import { preflight, upload } from '../routes/upload.ts';
import { causeOf } from '../storage.ts';
import type { AppEnv, RequestContext, Services } from './context.ts';
import { answerFor, notFound } from './errors.ts';
import { lingering } from './linger.ts';

const GREETING =
  'This is a Blossom media server. PUT /upload stores a file, and GET /<sha256> reads one.\n';

function respondWithError(error: unknown, c: RequestContext): Response {
  const { status, code, headers, body } = answerFor(error);
  c.var.logged['code'] = code;
  if (error instanceof StoreError) c.var.logged['cause'] = causeOf(error);
  if (status === 500) c.var.logged['err'] = error;

  const { incoming } = c.env;
  const mayBeSending = c.req.method !== 'GET' && c.req.method !== 'HEAD' && !incoming.readableEnded;
  return new Response(mayBeSending ? lingering(body, incoming) : body, { status, headers });
}

function levelFor(method: string, status: number): 'error' | 'info' | 'debug' {
  if (status >= 500) return 'error';
  return status >= 400 || method === 'PUT' ? 'info' : 'debug';
}

async function logRequest(c: RequestContext, next: Next): Promise<void> {
  const startedAt = performance.now();
  await next();
  const { method, path } = c.req;
  const status = c.env.outgoing.headersSent ? c.env.outgoing.statusCode : c.res.status;
  const ms = Math.round(performance.now() - startedAt);
  c.var.services.log[levelFor(method, status)](
    { method, path, status, ms, ...c.var.logged },
    'request',
  );
}

export function createApp(services: Services): Hono<AppEnv> {
  return (
    new Hono<AppEnv>()
      .use((c, next) => {
        c.set('services', services);
        c.set('logged', {});
        return logRequest(c, next);
      })
      .options('*', (c) => c.body(null, 204, { 'Access-Control-Max-Age': '86400' }))
      .put('/upload', (c) => upload(c, { isMediaOnly: false }))
      .put('/media/upload', (c) => upload(c, { isMediaOnly: true }))
      // Hono routes HEAD to the handler for GET.
      .get('/upload', preflight)
      .get('/', (c) => c.text(GREETING))
      .get('/media/:name', read)
      .get('/:name', read)
      .notFound((c) => respondWithError(notFound(), c))
      .onError(respondWithError)
  );
}
