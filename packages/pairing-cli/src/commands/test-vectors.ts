import {
  deriveCode,
  deriveCommitment,
  derivePubkey,
  deriveSasInput,
  deriveSessionId,
  deriveSharedSecret,
  deriveTranscriptHash,
} from '@buzz/pairing-core';

// The NIP's three inputs. All the rest is computed.
const SECRET = 'a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a5b6c7d8e9f0a1b2';
const SOURCE_KEY = '7f4c11a9c9d1e3b5a7f2e4d6c8b0a2f4e6d8c0b2a4f6e8d0c2b4a6f8e0d2c4b5';
const TARGET_KEY = '3a5b7c9d1e3f5a7b9c1d3e5f7a9b1c3d5e7f9a1b3c5d7e9f1a3b5c7d9e1f3a5b';
// Those that docs/pairing-commitment.md adds.
const SOURCE_NONCE = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';
const TARGET_NONCE = '202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f';

const bytes = (text: string): Uint8Array => Buffer.from(text, 'hex');
const hex = (data: Uint8Array): string => Buffer.from(data).toString('hex');

export function formatTestVectors({
  commit,
  isJson,
}: {
  commit: boolean;
  isJson: boolean;
}): string {
  const secret = bytes(SECRET);
  const sourcePubkey = derivePubkey(bytes(SOURCE_KEY));
  const targetPubkey = derivePubkey(bytes(TARGET_KEY));
  const sessionId = deriveSessionId(secret);
  const sharedSecret = deriveSharedSecret(bytes(SOURCE_KEY), targetPubkey);
  const nonces = commit ? { source: bytes(SOURCE_NONCE), target: bytes(TARGET_NONCE) } : undefined;
  const sasInput = deriveSasInput(sharedSecret, secret, nonces);
  const transcript = { sessionId, sourcePubkey, targetPubkey, sasInput };

  const vectors = {
    session_secret: SECRET,
    source_privkey: SOURCE_KEY,
    source_pubkey: hex(sourcePubkey),
    target_privkey: TARGET_KEY,
    target_pubkey: hex(targetPubkey),
    session_id: hex(sessionId),
    ecdh_shared: hex(sharedSecret),
    ...(nonces && {
      source_nonce: SOURCE_NONCE,
      target_nonce: TARGET_NONCE,
      commit: hex(deriveCommitment(targetPubkey, nonces.target)),
    }),
    sas_input: hex(sasInput),
    sas_code: deriveCode(sasInput),
    transcript_hash: hex(deriveTranscriptHash(transcript, secret)),
  };
  if (isJson) return JSON.stringify(vectors);
  return Object.entries(vectors)
    .map(([name, value]) => `${name.padEnd(17)}${value}`)
    .join('\n');
}
