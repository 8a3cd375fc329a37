import fc from 'fast-check';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { encrypt } from 'nostr-tools/nip49';
import { getPublicKey } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { decodeKey, plainKey, readWorkspace, workspacePayload } from './keys.ts';

const key = plainKey(new Uint8Array(32).fill(7));
const ncryptsec = encrypt(key.bytes, 'passphrase', 2);

test('every spelling of a key is read as nostr-tools writes it', () => {
  const secrets = fc.bigInt(1n, 2n ** 255n).map((value) => value.toString(16).padStart(64, '0'));
  fc.assert(
    fc.property(secrets, (hex) => {
      const bytes = Uint8Array.from(Buffer.from(hex, 'hex'));
      const [nsec, pubkey] = [nsecEncode(bytes), getPublicKey(bytes)];
      for (const text of [hex, `\uFEFF${nsec}\r\n`, `NOSTR:${nsec.toUpperCase()}`])
        expect(decodeKey(text)).toEqual({ bytes, nsec, pubkey, npub: npubEncode(pubkey) });
    }),
    { numRuns: 10 },
  );
});

test('an encrypted key is read with its cost', () => {
  expect(decodeKey(ncryptsec)).toEqual({ ncryptsec, logN: 2 });
});

test.each(['', key.npub, key.nsec.slice(0, -1), ncryptsec.slice(0, -1), '0'.repeat(64)])(
  'other text is no key (%#)',
  (text) => expect(decodeKey(text)).toBeUndefined(),
);

test('a workspace is read back only if its keys belong together', () => {
  const workspace = { url: 'https://a.example', key };
  const { value } = workspacePayload(workspace);
  expect(readWorkspace(value)).toEqual(workspace);
  for (const nsec of ['11'.repeat(32), ncryptsec, `${key.nsec}!`])
    expect(() => readWorkspace(value.replace(key.nsec, nsec))).toThrow(/^(?!.*sec1).*not match/);
  for (const other of ['null', '{}', key.nsec]) expect(readWorkspace(other)).toBeUndefined();
});
