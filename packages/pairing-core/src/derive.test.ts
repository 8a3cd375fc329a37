import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { describe, expect, it } from 'vitest';
import * as core from './index.ts';
import { PAYLOAD, RELAYS } from '../test/peers.ts';

const SECRET = 'a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a5b6c7d8e9f0a1b2';
const SOURCE_KEY = '7f4c11a9c9d1e3b5a7f2e4d6c8b0a2f4e6d8c0b2a4f6e8d0c2b4a6f8e0d2c4b5';
const TARGET_KEY = '3a5b7c9d1e3f5a7b9c1d3e5f7a9b1c3d5e7f9a1b3c5d7e9f1a3b5c7d9e1f3a5b';

function drawing(...draws: string[]) {
  return (length: number) => hexToBytes(draws.shift() ?? '01'.repeat(length));
}

describe("the NIP's vectors", () => {
  it('match at every step', () => {
    const secret = hexToBytes(SECRET);
    const sourcePubkey = core.derivePubkey(hexToBytes(SOURCE_KEY));
    const targetPubkey = core.derivePubkey(hexToBytes(TARGET_KEY));
    const sessionId = core.deriveSessionId(secret);
    const shared = core.deriveSharedSecret(hexToBytes(SOURCE_KEY), targetPubkey);
    const sasInput = core.deriveSasInput(shared, secret);
    const transcript = { sessionId, sourcePubkey, targetPubkey, sasInput };
    const hash = core.deriveTranscriptHash(transcript, secret);

    expect([sourcePubkey, targetPubkey, sessionId, shared, sasInput, hash].map(bytesToHex)).toEqual(
      [
        '199e64ca60662cb2d6e91d16cb065be51ad74a6ee5f8c5b0fdc53d246611ed9a',
        '89a9fa762105d0aee2b19678246fe7b823aabbc4f4bf691a1ce8a70fcd36d6e4',
        'fb357d0f8e8d5a5ba3b2a91cb18c119e1567b07ffa38cdebb73e68df78f5a380',
        '9b4b6d6990713d89d6d9982e506ee1bbcde6f05c54d9d2978696e8a7274d4408',
        'e8b03a329f3a0ac37fe7fbe929171e14b72812be67e33c5d6e193543c41798d3',
        'd662818ff8911fc60a2d025f8b8b4756107104e85888dd202d28db5ca2cf28d3',
      ],
    );
    expect(core.deriveCode(sasInput)).toBe('863346');
  });

  it('match on both screens of real sessions', () => {
    const randomBytes = drawing(SOURCE_KEY, SECRET);
    const source = new core.SourceSession({ relays: RELAYS, payload: PAYLOAD, randomBytes });
    const target = new core.TargetSession({ uri: source.uri(), randomBytes: drawing(TARGET_KEY) });
    source.receive(target.offer().send[0]);
    expect([source.code, target.code]).toEqual(['863346', '863346']);
  });
});

it('pads a small code to six digits', () => {
  expect(core.deriveCode(hexToBytes('000f4267'.padEnd(64, 'f')))).toBe('000039');
});

it.each([
  ['31 bytes', '01'.repeat(31)],
  ['33 bytes', '01'.repeat(33)],
  ['zeros', '00'.repeat(32)],
])('refuses a session secret of %s', (_, secret) => {
  expect(() => core.deriveSessionId(hexToBytes(secret))).toThrow(core.PairingUsageError);
});

it.each(['00', 'ff'])('refuses a private key of %s bytes, which is out of range', (byte) => {
  const options = { relays: RELAYS, payload: PAYLOAD, randomBytes: drawing(byte.repeat(32)) };
  expect(() => new core.SourceSession(options)).toThrow(/invalid|range/);
});
