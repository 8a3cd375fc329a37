import { getRequestListener, type HttpBindings } from '@hono/node-server';
import {
  createServer,
  STATUS_CODES,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { Duplex } from 'node:stream';
import { ON_EVERY_ANSWER } from './common-headers.ts';
import type { App } from './context.ts';
import { answerFor, RequestError } from './errors.ts';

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
    return new RequestError(
      'headers_too_large',
      'The headers are too large. Sign a token for fewer files.',
    );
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
  const { status, headers, body } = answerFor(unparsable(error.code));
  const lines = Object.entries({ ...ON_EVERY_ANSWER, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  socket.end(
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}Connection: close\r\n\r\n${body.toString()}`,
    () => socket.destroy(),
  );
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
  /** Lets requests under way finish, and cuts off those that outlast the grace. */
  close: (graceMs: number) => Promise<void>;
}

export function createListener(app: App): Listener {
  const route = getRequestListener(
    (request, bindings) => app.fetch(request, bindings as HttpBindings),
    {
      overrideGlobalObjects: false,
      // It would cut a refused sender off after half a second.
      autoCleanupIncoming: false,
      errorHandler() {
        const { status, headers, body } = answerFor(unparsable());
        return new Response(body, { status, headers });
      },
    },
  );
  const server = createServer({ ...TIMEOUTS, requireHostHeader: false });
  const answers = new WeakMap<Duplex, ServerResponse>();

  function handle(request: IncomingMessage, response: ServerResponse): void {
    if (!response.socket && !fitsInQueue(request.socket, response))
      return void request.socket.destroy();
    answers.set(request.socket, response);
    if (app.takeRead(request, response)) return;
    for (const [name, value] of Object.entries(ON_EVERY_ANSWER)) response.setHeader(name, value);
    void route(request, response);
  }

  server.on('request', handle);
  // A client that asks first is told to send only when its turn has come.
  server.on('checkContinue', handle);
  server.on('checkExpectation', handle);
  server.on('clientError', (error, socket) => {
    const answer = answers.get(socket);
    answerUnparsable(
      error,
      socket,
      answer !== undefined && answer.headersSent && !answer.writableFinished,
    );
  });

  return {
    server,
    close: (graceMs) =>
      new Promise((resolve) => {
        const cutOff = setTimeout(() => server.closeAllConnections(), graceMs);
        const closing = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
        server.close(() => {
          clearInterval(closing);
          clearTimeout(cutOff);
          resolve();
        });
      }),
  };
}
