import { PairingError, type PairingErrorCode } from './errors.ts';
import type { SocketClose } from './socket.ts';

/** What buzz's relay and ours take by default. No relay is expected to take less. */
export const USUAL_FRAME_BYTES = 4096;

const MESSAGE_TOO_BIG = 1009;
const MAX_QUOTE_LENGTH = 200;

/** NIP-01 fixes only a prefix, so these follow the words that relays use. */
const REFUSALS: readonly [RegExp, PairingErrorCode, string][] = [
  [/^mute:|no live subscriber/i, 'peer_gone', 'has lost sight of the other device'],
  [
    /creation date|created_at|timestamp|too (old|late|early)|in the future/i,
    'clock_off',
    "disagrees about the time. Check this device's clock",
  ],
  [/too (large|big|long)/i, 'too_large', 'cannot carry a payload this large'],
  [/^auth-required:/i, 'refused', 'wants NIP-42 authentication, which this client lacks'],
];

export function relayError(relay: string, code: PairingErrorCode, problem: string): PairingError {
  return new PairingError(code, `The relay ${relay} ${problem}.`, { relay });
}

/** Only Node's `ws` gives a detail. Browsers do not tell a page why a connection failed. */
export function connectionError(relay: string, detail: string): PairingError {
  const status = /server response: (\d+)/.exec(detail)?.[1];
  if (status === undefined)
    return relayError(relay, 'unreachable', `is unreachable${aside(detail)}`);
  if (status === '404') {
    const hint = 'Check the path: a pair relay behind a proxy is often at /pair';
    return relayError(relay, 'not_found', `answered 404, so there is no relay there. ${hint}`);
  }
  if (status === '503')
    return relayError(relay, 'refused', 'is full or down (503). Try again soon');
  return relayError(relay, 'refused', `answered HTTP ${status} instead of opening a WebSocket`);
}

export function closeError(
  relay: string,
  close: SocketClose,
  unansweredBytes: number,
): PairingError {
  if (close.code === MESSAGE_TOO_BIG) {
    return relayError(relay, 'too_large', 'cannot carry a payload this large');
  }
  // buzz's relay hangs up on a large frame without saying why.
  if (unansweredBytes > USUAL_FRAME_BYTES) {
    const problem = `hung up on a message of ${unansweredBytes} bytes, probably as too large`;
    return relayError(relay, 'too_large', problem);
  }
  return relayError(relay, 'disconnected', `closed the connection${aside(close.reason)}`);
}

/** For the message of `OK false` or `CLOSED`. */
export function refusalError(relay: string, message: string): PairingError {
  const [, code = 'refused', problem = 'refused the pairing'] =
    REFUSALS.find(([pattern]) => pattern.test(message)) ?? [];
  return relayError(relay, code, problem + aside(message));
}

/** The relay's own words, which may end up in a terminal or a log. */
function aside(text: string): string {
  const plain = text
    .slice(0, MAX_QUOTE_LENGTH)
    .replace(/[\p{C}\s]+/gu, ' ')
    .trim();
  return plain && ` (${plain})`;
}
