import { findPrivateKey } from '@buzz/media-validation';
import { decodeKey, readWorkspace } from '@buzz/pairing-core/keys';
import assert from 'node:assert/strict';
import { encodeBytes, npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { bytes } from '../bytes.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { repeatedly } from '../mutate/mutator.ts';
import { textMutator } from '../mutate/text.ts';
import { HASH } from './events.ts';
import { checkMessage, type Target } from './target.ts';

const SECRET = Buffer.from(Array.from({ length: 32 }, (_, index) => 7 * index + 1));
export const NSEC: string = nsecEncode(SECRET);
export const NPUB: string = npubEncode(HASH);

/** As people paste a key into a command or the page, and as a pairing delivers one. */
export const secretKey: Target<string> = {
  seeds: [
    ` nostr:${NSEC}\n`,
    SECRET.toString('hex'),
    NPUB,
    encodeBytes('ncryptsec', Buffer.alloc(91, 2)),
    JSON.stringify({ relayUrl: 'wss://a', pubkey: HASH, nsec: NSEC }),
  ],
  mutate: textMutator(['0'.repeat(64), 'f'.repeat(64)]),
  check(text) {
    try {
      readWorkspace(text);
    } catch (error) {
      assert.match(String(error), /^Error: The workspace that arrived [a-z ]+\.$/);
      checkMessage(String(error));
      return 'damaged workspace';
    }
    const key = decodeKey(text);
    if (!key || 'ncryptsec' in key) return key ? 'encrypted' : 'refused';
    const spellings = [key.nsec, Buffer.from(key.bytes).toString('hex')];
    assert.ok(
      spellings.some((one) => text.toLowerCase().includes(one)),
      'It is another key',
    );
    return 'accepted';
  },
};

const TEXTS = [
  `key: ${NSEC}\n`,
  `secret%3A${SECRET.toString('hex')} id ${HASH}`,
  `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(40)}`,
];

/** The search for a private key in a file that is about to be published. */
export const keyInFile: Target<Buffer> = {
  seeds: TEXTS.flatMap((text) => [bytes(text), Buffer.from(`\ufeff${text}`, 'utf16le')]),
  mutate: repeatedly(mutateAnywhere),
  async check(file) {
    const found = await findPrivateKey(file, { isOwnKey: (key) => SECRET.equals(key) });
    const text = file.toString('latin1');
    if (/^[\n -~]*$/.test(text) && text.includes(NSEC)) assert.equal(found, 'own');
    return found ?? 'none';
  },
};
