import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { clean, concatBytes, createView, utf8ToBytes } from '@noble/hashes/utils.js';
import { PairingUsageError } from './errors.ts';

export const KEY_BYTES = 32;
const CODE_DIGITS = 6;
const EVEN_Y = Uint8Array.of(2);

/** What the two devices draw for a commitment. See docs/pairing-commitment.md. */
export interface Nonces {
  readonly source: Uint8Array;
  readonly target: Uint8Array;
}

export interface Transcript {
  readonly sessionId: Uint8Array;
  readonly sourcePubkey: Uint8Array;
  readonly targetPubkey: Uint8Array;
  readonly sasInput: Uint8Array;
}

/** The x-only public key of BIP-340. */
export function derivePubkey(privateKey: Uint8Array): Uint8Array {
  return schnorr.getPublicKey(privateKey);
}

export function isPubkey(pubkey: Uint8Array): boolean {
  return secp256k1.utils.isValidPublicKey(concatBytes(EVEN_Y, pubkey));
}

/** ECDH as NIP-AB and NIP-44 want it: the x coordinate, not hashed. */
export function deriveSharedSecret(privateKey: Uint8Array, peerPubkey: Uint8Array): Uint8Array {
  return secp256k1.getSharedSecret(privateKey, concatBytes(EVEN_Y, peerPubkey)).subarray(1);
}

/** Proves to the source that the target has read the QR code. */
export function deriveSessionId(secret: Uint8Array): Uint8Array {
  checkSecret(secret);
  return deriveKey(secret, new Uint8Array(), 'nostr-pair-session-id');
}

/** Binds the target to its nonce before it learns the source's. */
export function deriveCommitment(targetPubkey: Uint8Array, nonce: Uint8Array): Uint8Array {
  checkLength('public key', targetPubkey);
  checkLength('nonce', nonce);
  return sha256(concatBytes(utf8ToBytes('nostr-pair-commit-v1'), targetPubkey, nonce));
}

/** What the code and the transcript hash are made from. Without nonces, it is version 1's. */
export function deriveSasInput(
  sharedSecret: Uint8Array,
  secret: Uint8Array,
  nonces?: Nonces,
): Uint8Array {
  checkSecret(secret);
  checkLength('shared secret', sharedSecret);
  if (!nonces) return deriveKey(sharedSecret, secret, 'nostr-pair-sas-v1');
  for (const nonce of [nonces.source, nonces.target]) checkLength('nonce', nonce);
  const joined = concatBytes(sharedSecret, nonces.source, nonces.target);
  const sasInput = deriveKey(joined, secret, 'nostr-pair-sas-commit-v1');
  clean(joined);
  return sasInput;
}

/** The six digits that the user compares. */
export function deriveCode(sasInput: Uint8Array): string {
  checkLength('SAS input', sasInput);
  return String(createView(sasInput).getUint32(0) % 10 ** CODE_DIGITS).padStart(CODE_DIGITS, '0');
}

/** What `sas-confirm` carries: it shows that both devices saw the same session. */
export function deriveTranscriptHash(transcript: Transcript, secret: Uint8Array): Uint8Array {
  checkSecret(secret);
  const { sessionId, sourcePubkey, targetPubkey, sasInput } = transcript;
  const parts = [sessionId, sourcePubkey, targetPubkey, sasInput];
  for (const part of parts) checkLength('transcript part', part);
  const joined = concatBytes(...parts);
  const hash = deriveKey(joined, secret, 'nostr-pair-transcript-v1');
  clean(joined);
  return hash;
}

function deriveKey(input: Uint8Array, salt: Uint8Array, info: string): Uint8Array {
  return hkdf(sha256, input, salt, utf8ToBytes(info), KEY_BYTES);
}

function checkLength(name: string, bytes: Uint8Array): void {
  if (bytes.length !== KEY_BYTES) {
    throw new PairingUsageError(`A ${name} has ${KEY_BYTES} bytes, not ${bytes.length}.`);
  }
}

function checkSecret(secret: Uint8Array): void {
  checkLength('session secret', secret);
  if (secret.reduce((bits, byte) => bits | byte) === 0) {
    throw new PairingUsageError('A session secret must not be all zeros.');
  }
}
