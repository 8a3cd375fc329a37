import { formatPairingUri } from '@buzz/pairing-qr';
import fc from 'fast-check';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { encrypt } from 'nostr-tools/nip49';
import { bech32 } from '@scure/base';
import { expect, test } from 'vitest';
import { readIncoming } from './incoming.ts';
import { checkRelayOf } from './relay.ts';
import { newUser, someone } from '../../test/users.ts';

const { key, pubkey } = someone;
const nsec = nsecEncode(key);
const ncryptsec = encrypt(key, 'passphrase', 1);
const workspace = (fields) =>
  JSON.stringify({ relayUrl: 'https://a.test', pubkey, nsec, ...fields });

function withCost(logN) {
  const { bytes } = bech32.decodeToBytes(ncryptsec, false);
  return bech32.encode('ncryptsec', bech32.toWords(bytes.with(1, logN)), false);
}

test.each([
  nsec,
  `\uFEFF${nsec}\r\n`,
  `NOSTR:${nsec.toUpperCase()}`,
  Buffer.from(key).toString('hex'),
])('a key is read in each form that buzz-pair reads (%#)', (value) =>
  expect(readIncoming({ type: 'nsec', value }).secret).toEqual(key),
);

test('so are an encrypted key and a workspace', () => {
  expect(readIncoming({ type: 'nsec', value: ncryptsec })).toMatchObject({ ncryptsec });
  expect(readIncoming({ type: 'custom', value: workspace({ more: 1 }) })).toEqual({
    secret: key,
    workspace: 'https://a.test',
  });
});

test.each([
  ['nsec', nsec.slice(0, -1), 'damaged'],
  ['nsec', npubEncode(pubkey), 'damaged'],
  ['nsec', '0'.repeat(64), 'damaged'],
  ['nsec', withCost(21), '1 GiB'],
  ['custom', workspace({ pubkey: newUser().pubkey }), 'does not match'],
  ['custom', workspace({ nsec: ncryptsec }), 'does not match'],
  ['custom', 'null', 'not a key'],
  ['bunker', 'bunker://a', 'remote signing session'],
])('an unusable %s payload is refused (%#)', (type, value, reason) => {
  expect(() => readIncoming({ type, value })).toThrow(reason);
});

test('no refusal quotes what arrived', () => {
  fc.assert(
    fc.property(fc.constantFrom('nsec', 'custom'), fc.string(), (type, noise) => {
      expect(() => readIncoming({ type, value: `${nsec}!${noise}` })).toThrow(/^(?!.*nsec1)/s);
    }),
  );
});

const uriFor = (...relays) => formatPairingUri({ sourcePubkey: pubkey, secret: pubkey, relays });

test("a code must name the page's relay, under any of its loopback names", () => {
  const own = 'ws://127.0.0.1:5000';
  expect(() => checkRelayOf(uriFor('wss://a.test', 'ws://localhost:5000/'), own)).not.toThrow();
  for (const other of ['ws://127.0.0.1:5001', 'wss://a.test'])
    expect(() => checkRelayOf(uriFor(other), own)).toThrow(
      `${other}, and this page connects only to ${own}`,
    );
});
