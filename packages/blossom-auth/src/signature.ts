import { schnorr } from '@noble/curves/secp256k1.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import { getEventHash, type NostrEvent } from 'nostr-tools/pure';

/** BIP-340 verification. It returns false for a malformed key or signature, and does not throw. */
export type SignatureCheck = (signature: Uint8Array, id: Uint8Array, pubkey: Uint8Array) => boolean;

/** Names the field that shows an event to be forged or altered, if one does. */
export function falseFieldOf(
  event: NostrEvent,
  checkSignature: SignatureCheck = schnorr.verify,
): 'id' | 'sig' | undefined {
  if (getEventHash(event) !== event.id) return 'id';
  const isSigned = checkSignature(
    hexToBytes(event.sig),
    hexToBytes(event.id),
    hexToBytes(event.pubkey),
  );
  return isSigned ? undefined : 'sig';
}
