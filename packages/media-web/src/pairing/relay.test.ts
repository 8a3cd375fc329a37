import { formatPairingUri } from '@buzz/pairing-qr';
import { expect, test } from 'vitest';
import { relayFor } from './relay.ts';

const OWN = 'ws://127.0.0.1:5000';
const hex = '11'.repeat(32);
const uriFor = (...relays) => formatPairingUri({ sourcePubkey: hex, secret: hex, relays });

test.each([
  [['wss://a.test', 'ws://localhost:5000/'], OWN],
  [['wss://a.test', 'wss://b.test'], undefined],
  [['ws://a.test', 'wss://b.test'], 'wss://b.test'],
])('a code that names %j is answered on %s', (relays, chosen) => {
  expect(relayFor(uriFor(...relays), OWN)).toBe(chosen);
});

test('a code that the security policy would block is refused, with the way out', () => {
  expect(() => relayFor(uriFor('ws://127.0.0.1:5001'), OWN)).toThrow(`--relay ${OWN}`);
});
