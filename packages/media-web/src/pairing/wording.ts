// The libraries name problems for programmers. This says them to the person at the page.
import { PairingError, type PairingErrorCode } from '@buzz/pairing-client';
import { PairingUriError, type PairingUriProblem } from '@buzz/pairing-qr';
import { messageOf } from '../ui/format.ts';

const NO_SERVICE = 'The pairing service cannot be reached. Check the connection, and try again.';
const DAMAGED = 'That pairing code is incomplete or damaged. Scan or copy it again.';
const NEWER = 'The other device pairs in a newer way than this page knows.';

/** A problem that is not listed is plain enough as the library says it. */
const WORDS: Partial<Record<PairingErrorCode | PairingUriProblem, string>> = {
  unreachable: NO_SERVICE,
  not_found: NO_SERVICE,
  disconnected: NO_SERVICE,
  refused: 'The pairing service is busy, or turned this device away. Try again in a minute.',
  clock_off: 'This device’s clock seems to be wrong. Set it, and try again.',
  too_large: 'The pairing service cannot carry this key.',
  peer_gone: 'The other device has gone offline.',
  expired: 'That code has expired or was already used. A code lasts two minutes.',
  unsupported_version: NEWER,
  not_a_pairing_uri: 'That is not a pairing code. One starts with nostrpair://.',
  too_long: DAMAGED,
  bad_pubkey: DAMAGED,
  bad_secret: DAMAGED,
  no_relay: DAMAGED,
  bad_relay: DAMAGED,
};

export const TROUBLES = {
  retrying: 'The connection was lost. Still trying.',
  waiting_for_peer:
    'The other device is not answering: it is offline, or its code has expired. Still trying.',
};

export function explain(error: unknown): string {
  if (!(error instanceof PairingError || error instanceof PairingUriError)) return messageOf(error);
  if (error.code === 'not_stored' && error.cause) return messageOf(error.cause);
  return WORDS[error.code] ?? error.message;
}
