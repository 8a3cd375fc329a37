import { PairingError, type PairingErrorCode } from './errors.ts';

/** What buzz's relay and ours take by default. No relay is expected to take less. */
export const USUAL_FRAME_BYTES = 4096;

const MESSAGE_TOO_BIG = 1009;
const MAX_QUOTE_LENGTH = 200;
const TOO_LARGE = 'cannot carry a payload this large';

export interface SocketClose {
  readonly code: number;
  readonly reason: string;
}

/** Something that went wrong with a relay, and what trying again is worth. */
export interface Fault {
  readonly error: PairingError;
  /**
   * `routine` is part of the protocol, and not worth a word to the user. `passing` may mend.
   * `doubtful` is final if it keeps happening.
   */
  readonly outlook: 'routine' | 'passing' | 'doubtful' | 'final';
}

/** Our relay's word that the recipient has left for good, and has not merely lost its connection. */
const DEPARTED = /^mute:.* closed its subscription/;

/** NIP-01 fixes only a prefix, so these follow the words that relays use. The first match counts. */
const REFUSALS: readonly [RegExp, PairingErrorCode, string, Fault['outlook']][] = [
  [/^mute:|no live subscriber/i, 'peer_gone', 'has lost sight of the other device', 'passing'],
  [/already has a (live )?subscriber/i, 'refused', 'still holds an old connection', 'passing'],
  [/^rate-limited/i, 'refused', 'is busy', 'passing'],
  [
    /creation date|created_at|timestamp|too (old|late|early)|in the future/i,
    'clock_off',
    'disagrees with this device about the time',
    'final',
  ],
  [/too (large|big|long)/i, 'too_large', TOO_LARGE, 'final'],
  [/^auth-required:/i, 'refused', 'wants a NIP-42 sign-in', 'passing'],
  [/^(blocked|invalid|restricted|pow):/i, 'refused', 'refused the pairing', 'final'],
];

export function relayError(relay: string, code: PairingErrorCode, problem: string): PairingError {
  return new PairingError(code, `The relay ${relay} ${problem}.`, { relay });
}

/** Only Node's `ws` gives a detail. Browsers do not tell a page why a connection failed. */
export function connectionError(relay: string, detail: string): PairingError {
  if (/wrong version number|packet length too long/.test(detail))
    return relayError(relay, 'unreachable', 'does not speak TLS');
  const status = /server response: (\d+)/.exec(detail)?.[1];
  if (status === undefined)
    return relayError(relay, 'unreachable', `is unreachable${aside(detail)}`);
  if (status === '404')
    return relayError(relay, 'not_found', 'answered 404, so there is no relay there');
  if (status === '503') return relayError(relay, 'refused', 'is full or down (503)');
  return relayError(relay, 'refused', `answered HTTP ${status} instead of opening a WebSocket`);
}

export function closeFault(relay: string, close: SocketClose, unansweredBytes: number): Fault {
  if (close.code === MESSAGE_TOO_BIG) {
    return { error: relayError(relay, 'too_large', TOO_LARGE), outlook: 'final' };
  }
  // buzz's relay hangs up on a large frame without saying why.
  if (unansweredBytes > USUAL_FRAME_BYTES) {
    const problem = `hung up on a message of ${unansweredBytes} bytes, probably as too large`;
    return { error: relayError(relay, 'too_large', problem), outlook: 'doubtful' };
  }
  const problem = `closed the connection${aside(close.reason)}`;
  return { error: relayError(relay, 'disconnected', problem), outlook: 'passing' };
}

/** For the message of `OK false` or `CLOSED`. */
export function refusalFault(relay: string, message: string): Fault {
  if (DEPARTED.test(message)) {
    const problem = 'says that this code has expired, or was used or cancelled';
    return { error: relayError(relay, 'expired', problem), outlook: 'final' };
  }
  const [, code = 'refused', problem = 'refused the pairing', outlook = 'passing'] =
    REFUSALS.find(([pattern]) => pattern.test(message)) ?? [];
  return { error: relayError(relay, code, problem + aside(message)), outlook };
}

/** For a relay that wants NIP-42, and has turned down the answer with this message. */
export function signInFault(relay: string, message: string): Fault {
  const { error } = refusalFault(relay, message);
  if (error.code === 'clock_off') return { error, outlook: 'final' };
  const problem = `wants a NIP-42 sign-in, and refused this session's one-time key${aside(message)}`;
  return { error: relayError(relay, 'refused', problem), outlook: 'final' };
}

/** The relay's own words, which may end up in a terminal or a log. */
function aside(text: string): string {
  const plain = text
    .slice(0, MAX_QUOTE_LENGTH)
    .replace(/[\p{C}\s]+/gu, ' ')
    .trim();
  return plain && ` (${plain})`;
}
