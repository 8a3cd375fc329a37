import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import {
  createServer,
  STATUS_CODES,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { toResponse } from './answer.ts';
import type { Services } from './context.ts';
import { errorAnswer, RequestError } from './errors.ts';
import { takeRead } from './fast-reads.ts';

const IDLE_CHECK_MS = 20;
/** Node itself queues pipelined requests without limit, as long as their answers have not begun. */
const MAX_PIPELINED = 64;

const TIMEOUTS = {
  headersTimeout: 30_000,
  // Node's five minutes would end a large upload on a slow line. Stalls are caught as it is read.
  requestTimeout: 6 * 3_600_000,
  // Longer than the minute for which proxies and load balancers keep idle connections.
  keepAliveTimeout: 65_000,
};

function unparsable(nodeCode?: string): RequestError {
  if (nodeCode === 'HPE_HEADER_OVERFLOW') {
    return new RequestError('headers_too_large', 'The headers are too large.');
  }
  if (nodeCode === 'ERR_HTTP_REQUEST_TIMEOUT') {
    return new RequestError('request_timeout', 'The request took too long to arrive.');
  }
  return new RequestError('bad_request', 'The request is not well-formed HTTP, or ended early.');
}

/** Node answers what it cannot parse by itself, which would lack our headers and our form. */
function answerUnparsable(
  error: NodeJS.ErrnoException,
  socket: Duplex,
  isAnswering: boolean,
): void {
  if (!socket.writable || isAnswering) return void socket.destroy();
  const { status, headers, body } = errorAnswer(unparsable(error.code));
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}Connection: close\r\n\r\n`,
  );
  socket.end(body, () => socket.destroy());
}

const queued = new WeakMap<Duplex, number>();

/** Counts an answer until it is the connection's current one. */
function fitsInQueue(socket: Duplex, response: ServerResponse): boolean {
  const count = (queued.get(socket) ?? 0) + 1;
  queued.set(socket, count);
  response.once('socket', () => queued.set(socket, (queued.get(socket) ?? 1) - 1));
  return count <= MAX_PIPELINED;
}

export interface Listener {
  server: Server;
  /**
   * Takes no new connections, and lets requests under way finish. Uploads are cut off after
   * `uploadsMs`, and all others, which a client can simply repeat, after `othersMs`.
   */
  close: (grace: { othersMs: number; uploadsMs: number }) => Promise<void>;
}

export function createListener(router: Hono, services: Services): Listener {
  const route = getRequestListener(router.fetch, {
    overrideGlobalObjects: false,
    // It would cut a refused sender off after half a second.
    autoCleanupIncoming: false,
    errorHandler: () => toResponse(errorAnswer(unparsable())),
  });
  const server = createServer({ ...TIMEOUTS, requireHostHeader: false });
  /** Each open connection, with its latest answer. */
  const connections = new Map<Duplex, ServerResponse | undefined>();
  /** The writes under way. One may outlive its connection, while it takes back what it began. */
  const writes = new Set<IncomingMessage>();

  function answer(request: IncomingMessage, response: ServerResponse): void {
    if (connections.has(request.socket)) connections.set(request.socket, response);
    if (takeRead(services, request, response)) return;
    if (request.method !== 'GET') writes.add(request);
    void route(request, response).finally(() => writes.delete(request));
  }

  function handle(request: IncomingMessage, response: ServerResponse): void {
    if (response.socket) return answer(request, response);
    if (!fitsInQueue(request.socket, response)) return void request.socket.destroy();
    // An answer that waits behind another never hears that its client has left, so it may hold nothing open.
    response.once('socket', () => queueMicrotask(() => answer(request, response)));
  }

  server.on('connection', (socket) => {
    connections.set(socket, undefined);
    socket.once('close', () => connections.delete(socket));
  });
  server.on('request', handle);
  // A client that asks first is told to send only when its turn has come.
  server.on('checkContinue', handle);
  server.on('checkExpectation', handle);
  server.on('clientError', (error, socket) => {
    const latest = connections.get(socket);
    answerUnparsable(error, socket, latest?.headersSent === true && !latest.writableFinished);
  });

  async function close({ othersMs, uploadsMs }: Parameters<Listener['close']>[0]): Promise<void> {
    const startedAt = performance.now();
    server.close();
    while (connections.size > 0 || writes.size > 0) {
      const elapsedMs = performance.now() - startedAt;
      if (elapsedMs >= uploadsMs) return server.closeAllConnections();
      server.closeIdleConnections();
      if (elapsedMs >= othersMs) {
        for (const [socket, latest] of connections)
          if (!latest || !writes.has(latest.req)) socket.destroy();
      }
      await sleep(IDLE_CHECK_MS);
    }
  }

  return { server, close };
}
