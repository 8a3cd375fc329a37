import { readFileSync } from 'node:fs';
import { hasSharedFolder, sharedPath } from '@buzz/test-support';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import fc from 'fast-check';
import * as nip44 from 'nostr-tools/nip44';
import { describe, expect, it } from 'vitest';
import { decrypt, deriveConversationKey, encrypt, encryptedLength } from './cipher.ts';
import { deriveSharedSecret } from './derive.ts';

const key = new Uint8Array(32).fill(7);

describe.skipIf(!hasSharedFolder)('the official NIP-44 vectors', () => {
  const vectors = () =>
    JSON.parse(readFileSync(sharedPath('vectors/nip44.vectors.json'), 'utf8')).v2;
  const conversationKey = ({ sec1, pub2 }: Record<string, string>) =>
    bytesToHex(deriveConversationKey(deriveSharedSecret(hexToBytes(sec1), hexToBytes(pub2))));

  it('give the same conversation keys, and none for invalid keys', () => {
    const { valid, invalid } = vectors();
    expect.assertions(35 + 8);
    for (const vector of valid.get_conversation_key) {
      expect(conversationKey(vector)).toBe(vector.conversation_key);
    }
    for (const vector of invalid.get_conversation_key) {
      expect(() => conversationKey(vector), vector.note).toThrow(Error);
    }
  });

  it('encrypt and decrypt alike', () => {
    expect.assertions(10 * 2);
    for (const { conversation_key, nonce, plaintext, payload } of vectors().valid.encrypt_decrypt) {
      expect(encrypt(plaintext, hexToBytes(conversation_key), hexToBytes(nonce))).toBe(payload);
      expect(decrypt(payload, hexToBytes(conversation_key))).toBe(plaintext);
    }
  });

  it('agree on the longest messages', () => {
    expect.assertions(3 * 2);
    for (const vector of vectors().valid.encrypt_decrypt_long_msg) {
      const plaintext = vector.pattern.repeat(vector.repeat);
      const secret = hexToBytes(vector.conversation_key);
      const payload = encrypt(plaintext, secret, hexToBytes(vector.nonce));
      expect(bytesToHex(sha256(utf8ToBytes(payload)))).toBe(vector.payload_sha256);
      expect(decrypt(payload, secret)).toBe(plaintext);
    }
  });

  it('refuse invalid lengths and payloads', () => {
    const { invalid } = vectors();
    expect.assertions(4 + 12);
    for (const length of invalid.encrypt_msg_lengths) {
      expect(() => encrypt('x'.repeat(length), key, key)).toThrow(/65535|plaintext size/);
    }
    for (const { payload, conversation_key, note } of invalid.decrypt) {
      expect(decrypt(payload, hexToBytes(conversation_key)), note).toBeUndefined();
    }
  });
});

it('does not open 65,536 bytes, which nostr-tools can write', () => {
  expect(decrypt(nip44.encrypt('x'.repeat(65_535), key), key)).toHaveLength(65_535);
  expect(decrypt(nip44.encrypt('x'.repeat(65_536), key), key)).toBeUndefined();
});

it('knows the length of a ciphertext beforehand', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 1, size: 'large' }), (text) => {
      expect(encryptedLength(text)).toBe(encrypt(text, key, key).length);
    }),
  );
});
