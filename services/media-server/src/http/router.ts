import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context } from 'hono';
import type { BlankEnv, BlankInput } from 'hono/types';
import { toResponse, writeAnswer, type Answer } from './answer.ts';
import { lingering } from './body.ts';
import type { Handler, RoutedExchange, Services } from './context.ts';
import { failureAnswer, record } from './outcome.ts';

/** `name` is the route's label in the metrics. Hono sends HEAD to the handler for GET. */
export type Route = [method: string, paths: string[], name: string, handle: Handler];

function exchangeOf(
  { env, req }: Context<BlankEnv, '/', BlankInput>,
  services: Services,
): RoutedExchange {
  const bindings = env as Partial<HttpBindings> | undefined;
  const node = bindings?.incoming && bindings.outgoing ? (bindings as HttpBindings) : undefined;
  const headers = node && services.ownsSockets ? node.incoming.headers : req.header();
  return { services, method: req.method, headers, logged: {}, request: req, node };
}

function writeToSocket({ incoming, outgoing }: HttpBindings, answer: Answer): Response {
  const { status, headers, body } = answer;
  const mayBeSending = !['GET', 'HEAD'].includes(incoming.method ?? '') && !incoming.readableEnded;
  const lingers =
    status >= 400 && mayBeSending && body instanceof Uint8Array && !headers['Connection'];
  writeAnswer(outgoing, lingers ? { ...answer, body: lingering(body, incoming) } : answer);
  return RESPONSE_ALREADY_SENT;
}

async function respond(
  exchange: RoutedExchange,
  route: string,
  handle: Handler,
): Promise<Response> {
  const { node, services, request } = exchange;
  const startedAt = performance.now();
  let answer: Answer;
  try {
    answer = await handle(exchange);
  } catch (error) {
    answer = failureAnswer(exchange, route, error);
  }
  const recorded = Promise.resolve(answer.finalStatus ?? answer.status).then((status) =>
    record(exchange, { route, url: request.url, status, startedAt }),
  );
  if (!node || !services.ownsSockets) return toResponse(answer);
  const sent = writeToSocket(node, answer);
  // The listener takes this promise for the end of the request, and a shutdown waits for it.
  await recorded;
  return sent;
}

export function createRouter(routes: readonly Route[], services: Services): Hono {
  const router = new Hono();
  for (const [method, paths, name, handle] of routes)
    router.on(method, paths, (c) => respond(exchangeOf(c, services), name, handle));
  return router;
}
