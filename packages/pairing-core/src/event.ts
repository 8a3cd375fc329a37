import { hexToBytes } from '@noble/hashes/utils.js';
import { getEventHash } from 'nostr-tools/pure';
import * as z from 'zod/mini';

/** The Nostr event kind of every pairing message. */
export const PAIRING_KIND = 24134;
/** NIP-42. */
export const AUTH_KIND = 22242;

/** A signed NIP-01 event. */
export interface PairingEvent {
  readonly id: string;
  readonly pubkey: string;
  readonly created_at: number;
  readonly kind: number;
  readonly tags: string[][];
  readonly content: string;
  readonly sig: string;
}

export type EventDraft = Pick<PairingEvent, 'created_at' | 'kind' | 'tags' | 'content'>;

/** BIP-340 verification. It returns false, and does not throw, for a malformed key or signature. */
export type VerifySignature<Verdict = boolean | PromiseLike<boolean>> = (
  signature: Uint8Array,
  message: Uint8Array,
  pubkey: Uint8Array,
) => Verdict;

export const hex32 = z.string().check(z.regex(/^[0-9a-f]{64}$/));

export const eventFields = {
  id: hex32,
  pubkey: hex32,
  created_at: z.int(),
  kind: z.int(),
  tags: z.array(z.array(z.string())),
  content: z.string(),
  sig: z.string().check(z.regex(/^[0-9a-f]{128}$/)),
};

/** Not nostr-tools' `verifyEvent`, which trusts a verdict that it once cached on the object. */
export function isAuthentic<Verdict>(
  event: PairingEvent,
  verifySignature: VerifySignature<Verdict>,
): Verdict | false {
  return (
    getEventHash(event) === event.id &&
    verifySignature(hexToBytes(event.sig), hexToBytes(event.id), hexToBytes(event.pubkey))
  );
}
