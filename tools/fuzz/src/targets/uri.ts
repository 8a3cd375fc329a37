import { formatPairingUri, PairingUriError, parsePairingUri } from '@buzz/pairing-qr';
import assert from 'node:assert/strict';
import { mutateText } from '../mutate/text.ts';
import { HASH } from './events.ts';
import { codeOf, type Target } from './target.ts';

const SECRET = 'c3'.repeat(32);
const RELAYS = ['wss://relay.example/pair?a=b+c', 'ws://[::1]:5000', 'wss://bücher.example'];
const WORDS = [
  '&v=2',
  '&v=1',
  '&commit=1',
  '&mode=recover',
  '&relay=',
  '&secret=',
  'wss://',
  '0'.repeat(64),
];

const uriWith = (relay: string): string =>
  `nostrpair://${HASH}?secret=${SECRET}&${new URLSearchParams({ relay }).toString()}&v=1`;

export const uri: Target<string> = {
  seeds: RELAYS.map(uriWith),
  mutate: (random, text) =>
    random.oneIn(4)
      ? uriWith(mutateText(random, random.pick(RELAYS), WORDS))
      : mutateText(random, text, WORDS),
  check(text) {
    let fields;
    try {
      fields = parsePairingUri(text);
    } catch (error) {
      assert.ok(!String(error).includes(SECRET.slice(0, 8)), 'The error repeats the secret');
      return codeOf(error, PairingUriError);
    }
    for (const relay of fields.relays) assert.match(new URL(relay).protocol, /^wss?:$/);
    try {
      assert.deepEqual(parsePairingUri(formatPairingUri(fields)), fields);
    } catch (error) {
      // Percent-encoding can take a URI over the limit.
      assert.equal(codeOf(error, PairingUriError), 'too_long');
    }
    return 'accepted';
  },
};
