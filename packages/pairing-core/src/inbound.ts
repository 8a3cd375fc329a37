import { schnorr } from '@noble/curves/secp256k1.js';
import * as z from 'zod/mini';
import { eventFields, isAuthentic, PAIRING_KIND, type PairingEvent } from './event.ts';
import type { Keyring } from './keyring.ts';
import { readMessage, type Message } from './messages.ts';

export interface Inbound {
  readonly event: PairingEvent;
  readonly message: Message;
}

export type Flaw =
  | 'malformed_event'
  | 'wrong_kind'
  | 'wrong_recipient'
  | 'duplicate'
  | 'wrong_peer'
  | 'bad_signature'
  | 'undecryptable'
  | 'malformed_message';

const anyEvent = z.object(eventFields);

/** The NIP's event validation, up to what depends on the state. The cheap checks come first. */
export function readInbound(
  input: unknown,
  keyring: Keyring,
  seenIds: ReadonlySet<string>,
): Inbound | Flaw {
  // Parsing copies, so the caller cannot change an event after it has been checked.
  const event = anyEvent.safeParse(input).data;
  if (!event) return 'malformed_event';
  if (event.kind !== PAIRING_KIND) return 'wrong_kind';
  if (!event.tags.some(([name, value]) => name === 'p' && value === keyring.pubkey)) {
    return 'wrong_recipient';
  }
  if (seenIds.has(event.id)) return 'duplicate';
  if (keyring.peerPubkey !== undefined && event.pubkey !== keyring.peerPubkey) return 'wrong_peer';
  // This also shows that the author's key is a point on the curve.
  if (!isAuthentic(event, schnorr.verify)) return 'bad_signature';

  const plaintext = keyring.open(event);
  if (plaintext === undefined) return 'undecryptable';
  const message = readMessage(plaintext);
  return message ? { event, message } : 'malformed_message';
}
