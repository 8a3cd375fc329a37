import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { createServer, type Server } from 'node:http';
import type { Registry } from 'prom-client';
import { health, readiness } from '../routes/health.ts';

/** Apart from the main listener, since the metrics name communities. */
export function createMetricsServer(registry: Registry, isReady: () => Promise<boolean>): Server {
  const app = new Hono()
    .get('/metrics', async (c) =>
      c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType }),
    )
    .get('/healthz', health)
    .get('/readyz', () => readiness(isReady));
  const route = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return createServer((request, response) => void route(request, response));
}
