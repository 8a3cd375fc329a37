import { extract } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as nip44 from 'nostr-tools/nip44';
import { PairingUsageError } from './errors.ts';

export const NONCE_BYTES = 32;

// nostr-tools follows a later NIP-44 that allows more. Its longer form needs more than 87,472
// characters, so the bound on content also bounds what is decrypted.
const MAX_PLAINTEXT_BYTES = 65_535;
const MAX_CONTENT_LENGTH = 87_472;

// At least 132 characters of base64, of which the first byte is the version, 2.
const CONTENT_SHAPE = /^A[g-v][A-Za-z0-9+/]{130,}={0,2}$/;

// The version, the nonce, the plaintext's length and the MAC.
const FRAMING_BYTES = 1 + NONCE_BYTES + 2 + 32;

/** As much as can be told without a key. */
export function looksEncrypted(content: string): boolean {
  return (
    content.length <= MAX_CONTENT_LENGTH && content.length % 4 === 0 && CONTENT_SHAPE.test(content)
  );
}

/** From the shared secret, not the keys, so that one ECDH serves the code too and can be wiped. */
export function deriveConversationKey(sharedSecret: Uint8Array): Uint8Array {
  return extract(sha256, sharedSecret, utf8ToBytes('nip44-v2'));
}

export function encrypt(plaintext: string, conversationKey: Uint8Array, nonce: Uint8Array): string {
  measure(plaintext);
  return nip44.encrypt(plaintext, conversationKey, nonce);
}

export function decrypt(content: string, conversationKey: Uint8Array): string | undefined {
  if (!looksEncrypted(content)) return undefined;
  try {
    return nip44.decrypt(content, conversationKey);
  } catch {
    return undefined;
  }
}

/** The length of what `encrypt` would return. It throws where `encrypt` would. */
export function encryptedLength(plaintext: string): number {
  return Math.ceil((FRAMING_BYTES + nip44.v2.utils.calcPaddedLen(measure(plaintext))) / 3) * 4;
}

/** Shaped like what `encrypt` returns, and holding nothing: the version, then zeros. */
export function blankContent(length: number): string {
  return 'Ag'.padEnd(length, 'A');
}

function measure(plaintext: string): number {
  const { length } = utf8ToBytes(plaintext).fill(0);
  if (length > MAX_PLAINTEXT_BYTES) {
    throw new PairingUsageError(
      `As JSON the message has ${length} bytes, and the limit is ${MAX_PLAINTEXT_BYTES}.`,
    );
  }
  return length;
}
