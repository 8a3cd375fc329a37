import fc from 'fast-check';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { encrypt } from 'nostr-tools/nip49';
import { bech32 } from '@scure/base';
import { expect, test } from 'vitest';
import { readPayload } from './incoming.ts';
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
  expect(readPayload({ type: 'nsec', value }).secret).toEqual(key),
);

test('so are an encrypted key and a workspace', () => {
  expect(readPayload({ type: 'nsec', value: ncryptsec })).toMatchObject({ ncryptsec });
  expect(readPayload({ type: 'custom', value: workspace({ more: 1 }) })).toEqual({
    secret: key,
    workspace: 'https://a.test',
  });
});

test.each([
  ['nsec', nsec.slice(0, -1), 'damaged'],
  ['nsec', npubEncode(pubkey), 'public key'],
  ['nsec', '0'.repeat(64), 'damaged'],
  ['nsec', withCost(21), '1 GiB'],
  ['custom', workspace({ pubkey: newUser().pubkey }), 'does not match'],
  ['custom', workspace({ nsec: ncryptsec }), 'does not match'],
  ['custom', 'null', 'not a key'],
  ['nsec', `${nsec} ${nsec}`, 'more than one word'],
  ['connect', 'nostrconnect://a', 'not a key'],
])('an unusable %s payload is refused (%#)', (type, value, reason) => {
  expect(() => readPayload({ type, value })).toThrow(reason);
});

test('no refusal quotes what arrived', () => {
  fc.assert(
    fc.property(fc.constantFrom('nsec', 'custom'), fc.string(), (type, noise) => {
      expect(() => readPayload({ type, value: `${nsec}!${noise}` })).toThrow(/^(?!.*nsec1)/s);
    }),
  );
});
