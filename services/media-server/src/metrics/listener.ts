import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { createServer, type Server } from 'node:http';
import type { Registry } from 'prom-client';
import { toResponse, type Answer } from '../http/answer.ts';
import { health } from '../routes/health.ts';

/** Apart from the main listener, since the metrics name communities. */
export function createMetricsServer(registry: Registry, readiness: () => Promise<Answer>): Server {
  const app = new Hono()
    .get('/metrics', async (c) =>
      c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType }),
    )
    .get('/healthz', () => toResponse(health()))
    .get('/readyz', () => readiness().then(toResponse));
  const route = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return createServer((request, response) => void route(request, response));
}
