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

export const uri: Target<string> = {
  cases: 1_400_000,
  make(random) {
    const relay = mutateText(random, random.pick(RELAYS), WORDS);
    const encoded = random.oneIn(2)
      ? relay
      : new URLSearchParams({ '': relay }).toString().slice(1);
    const text = `nostrpair://${HASH}?secret=${SECRET}&relay=${encoded}&v=1`;
    return random.oneIn(2) ? mutateText(random, text, WORDS) : text;
  },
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
