import { schnorr } from '@noble/curves/secp256k1.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import { getEventHash, type NostrEvent } from 'nostr-tools/pure';

/** BIP-340 verification. It returns false for a malformed key or signature, and does not throw. */
export type SignatureCheck = (signature: Uint8Array, id: Uint8Array, pubkey: Uint8Array) => boolean;

export function isSigned(
  checkSignature: SignatureCheck,
  signature: string,
  message: Uint8Array,
  pubkey: string,
): boolean {
  const answer: unknown = checkSignature(hexToBytes(signature), message, hexToBytes(pubkey));
  // A promise would pass for true, and with it every forgery.
  if (typeof answer === 'boolean') return answer;
  throw new TypeError('checkSignature must give true or false at once. It cannot be asynchronous.');
}

/** Names the field that shows an event to be forged or altered, if one does. */
export function falseFieldOf(
  event: NostrEvent,
  checkSignature: SignatureCheck = schnorr.verify,
): 'id' | 'sig' | undefined {
  if (getEventHash(event) !== event.id) return 'id';
  return isSigned(checkSignature, event.sig, hexToBytes(event.id), event.pubkey)
    ? undefined
    : 'sig';
}
