import type { PairingRelay } from '@buzz/pairing-core/relay';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';

const UNSUPPORTED_DATA = 1003;
const POLICY_VIOLATION = 1008;

/** Joins one WebSocket to the relay. Nothing that the client chose reaches the log. */
export function attach(socket: WebSocket, relay: PairingRelay, log: Logger): void {
  const openedAt = Date.now();
  let cause: string | undefined;

  function close(code: number, reason: string): void {
    cause ??= reason;
    socket.close(code, reason);
  }

  const connection = relay.connect({
    send: (text) => socket.send(text),
    ping: () => socket.ping(),
    close: (reason) => close(POLICY_VIOLATION, reason),
  });

  socket.on('message', (data: Buffer, isBinary) => {
    if (isBinary) {
      connection.disconnect();
      close(UNSUPPORTED_DATA, 'binary frame');
    } else {
      connection.receive(data.toString());
    }
  });
  socket.on('ping', (data) => {
    connection.receivePing();
    // Not left to ws, which would go on answering a flood while the socket closes.
    if (socket.readyState === socket.OPEN) socket.pong(data);
  });
  socket.on('pong', () => connection.receivePong());
  // An oversized or malformed frame. ws is already closing the socket with the right code.
  socket.on('error', ({ code }: NodeJS.ErrnoException) => {
    cause ??= code;
    connection.disconnect();
  });
  socket.on('close', () => {
    connection.disconnect();
    log.info({ cause, durationMs: Date.now() - openedAt }, 'connection closed');
  });
}
