import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PairingRelay } from '@buzz/pairing-core/relay';
import { pino, type Logger } from 'pino';
import { WebSocketServer } from 'ws';
import { answerHttp } from './http.ts';
import { BIND_ADDR, StartupError, type Settings } from './command/settings.ts';
import { verifySignature } from './signatures.ts';
import { attach } from './sockets.ts';

const TICK_MS = 1000;
const HEADERS_TIMEOUT_MS = 5000;
const CLOSE_TIMEOUT_MS = 1000;
/** Room for sockets that are still sending headers, reading NIP-11, or being told 503. */
const SPARE_SOCKETS = 128;
/** So that a crowd which arrives at once is not left to TCP's retries. */
const BACKLOG = 4096;
const GOING_AWAY = 1001;

export const log: Logger = pino({ base: { name: 'pair-relay' } });

export interface RunningRelay {
  readonly url: string;
  stop(): Promise<void>;
}

export async function startRelay(settings: Settings): Promise<RunningRelay> {
  const relay = new PairingRelay({ verifySignature, limits: settings.limits });
  // Counted and logged once a tick, so that a flood of connections is not also a flood of lines.
  let turnedAway = 0;

  const server = createServer(
    {
      headersTimeout: HEADERS_TIMEOUT_MS,
      requestTimeout: HEADERS_TIMEOUT_MS,
      connectionsCheckingInterval: TICK_MS,
    },
    answerHttp(relay.limits),
  );
  server.maxConnections = relay.limits.maxConnections + SPARE_SOCKETS;
  server.on('drop', () => (turnedAway += 1));

  // Named, because @types/ws does not know `closeTimeout` yet and would refuse it in a literal.
  const socketOptions = {
    noServer: true,
    autoPong: false,
    maxPayload: relay.limits.maxFrameBytes,
    closeTimeout: CLOSE_TIMEOUT_MS,
    verifyClient(_: unknown, decide: (isAccepted: boolean, status: number) => void): void {
      if (relay.isFull) turnedAway += 1;
      decide(!relay.isFull, 503);
    },
  };
  const sockets = new WebSocketServer(socketOptions);
  server.on('upgrade', (request, stream, head) => {
    sockets.handleUpgrade(request, stream, head, (socket) => attach(socket, relay, log));
  });

  const url = await listen(server, settings);
  server.on('error', ({ code }: NodeJS.ErrnoException) => log.error({ code }, 'cannot accept'));
  const ticker = setInterval(() => {
    relay.tick();
    if (turnedAway > 0) log.warn({ turnedAway }, 'at the connection limit');
    turnedAway = 0;
  }, TICK_MS);

  return {
    url,
    async stop() {
      clearInterval(ticker);
      server.close();
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.close(GOING_AWAY, 'relay shutting down');
      sockets.close();
      await once(sockets, 'close');
    },
  };
}

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'another program is using that port',
  EACCES: 'this user may not use that port',
  EADDRNOTAVAIL: 'this machine does not have that address',
};

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  const authority = (boundPort: number): string =>
    `${host.includes(':') ? `[${host}]` : host}:${boundPort}`;
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new StartupError(
      `The pair relay cannot listen on ${authority(port)}: ${LISTEN_PROBLEMS[code] ?? message}. ` +
        `Set ${BIND_ADDR} to another host or port.`,
    );
  }
  return `ws://${authority((server.address() as AddressInfo).port)}`;
}
