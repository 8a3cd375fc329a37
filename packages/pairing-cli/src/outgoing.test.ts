import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@buzz/test-support';
import { bech32 } from '@scure/base';
import { nsecEncode } from 'nostr-tools/nip19';
import { decrypt } from 'nostr-tools/nip49';
import { afterAll, describe, expect, it } from 'vitest';
import { readIncoming } from './incoming.ts';
import { prepareOutgoing, type PayloadFlags } from './outgoing.ts';
import { KEY } from '../test/commands.ts';

const folder = scratchFolder(afterAll);

function saved(contents: string | Buffer) {
  const path = join(folder, randomUUID());
  writeFileSync(path, contents);
  return path;
}

const payloadOf = async (flags: PayloadFlags) => (await prepareOutgoing(flags)).payload;

describe('a key file', () => {
  it.each([
    ['nsec', KEY.nsec],
    ['hex', `${KEY.hex}\n`],
    ['capitals', KEY.nsec.toUpperCase()],
    ['hex in capitals', KEY.hex.toUpperCase()],
    ['a nostr: link', `nostr:${KEY.nsec}`],
    ['a BOM, CRLF and white space', `\uFEFF\r\n\t${KEY.nsec}\u00A0 \r\n\r\n`],
    ['UTF-16LE', Buffer.from(`\uFEFF${KEY.nsec}\r\n`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${KEY.hex}`, 'utf16le').swap16()],
  ])('gives the same key from %s', async (_, contents) => {
    expect(await payloadOf({ nsecFile: saved(contents) })).toEqual({
      type: 'nsec',
      value: KEY.nsec,
    });
  });

  it.each([
    ['\n', 'is empty'],
    [KEY.npub, 'public key'],
    [KEY.nsec.replace('vl0', 'vl2'), 'damaged'],
    [`${KEY.nsec}\n${KEY.nsec}`, 'more than one word'],
    [KEY.hex.slice(1), 'does not hold a secret key'],
    ['f'.repeat(64), 'does not hold a secret key'],
    [Buffer.of(0xc3, 0x28), 'not text'],
    ['x'.repeat(65_401), 'larger than'],
  ])('is refused by name and cause, and not quoted (%#)', async (contents, cause) => {
    const nsecFile = saved(contents);
    const problem = await payloadOf({ nsecFile }).catch(String);
    expect(problem).toMatch(new RegExp(`${nsecFile} .*${cause}`));
    expect(problem).not.toMatch(/\w{32}/);
  });
});

it('does not take an empty --nsec, as from an unset variable, for a wish to send a throwaway key', async () => {
  await expect(payloadOf({ nsec: '' })).rejects.toThrow('--nsec is empty');
});

it('makes a new throwaway key each time', async () => {
  expect(await payloadOf({})).not.toEqual(await payloadOf({}));
});

it('encrypts a key with a passphrase, and passes an encrypted one on as it is', async () => {
  const payload = await payloadOf({
    nsec: KEY.nsec,
    passphraseFile: saved('\uFEFF pässword \r\n'),
  });
  expect(Buffer.from(decrypt(payload.value, ' pässword ')).toString('hex')).toBe(KEY.hex);
  expect(await payloadOf({ nsecFile: saved(payload.value) })).toEqual(payload);
  expect(readIncoming(payload).fileContents).toBe(`${payload.value}\n`);
  await expect(payloadOf({ nsec: payload.value, workspace: 'https://a.example' })).rejects.toThrow(
    'already encrypted',
  );
});

describe("NIP-49's own example", () => {
  const value =
    'ncryptsec1qgg9947rlpvqu76pj5ecreduf9jxhselq2nae2kghhvd5g7dgjtcxfqtd67p9m0w57lspw8gsq6yphnm8623nsl8xn9j4jdzz84zm3frztj3z7s35vpzmqf6ksu8r89qk5z2zxfmu5gv8th8wclt0h4p';

  it('is decrypted on arrival by its passphrase, and by no other', () => {
    const key = '3501454135014541350145413501453fefb02227e449e57cf4d3a3ce05378683';
    const { secret } = readIncoming({ type: 'nsec', value }, 'nostr');
    expect(secret).toBe(nsecEncode(Buffer.from(key, 'hex')));
    expect(() => readIncoming({ type: 'nsec', value }, 'Nostr')).toThrow('does not open');
  });

  it('is refused at once with a cost that would fill the memory', () => {
    const bytes = bech32.fromWords(bech32.decode(value, false).words).with(1, 30);
    const costly = bech32.encode('ncryptsec', bech32.toWords(bytes), false);
    expect(() => readIncoming({ type: 'nsec', value: costly }, 'nostr')).toThrow('log_n is 30');
  });
});

describe('a workspace', () => {
  const form = { relayUrl: 'https://a.example', pubkey: KEY.pubkey, nsec: KEY.nsec };

  it("has the form that buzz's phone app imports", async () => {
    const payload = await payloadOf({ nsec: KEY.hex, workspace: form.relayUrl });
    expect(payload).toEqual({ type: 'custom', value: JSON.stringify(form) });
  });

  it('may have accents in its host', async () => {
    const { value } = await payloadOf({ workspace: 'https://bücher.example' });
    expect(JSON.parse(value).relayUrl).toBe('https://bücher.example');
  });

  it('is refused on arrival if its keys do not belong together', () => {
    const value = JSON.stringify({ ...form, pubkey: '11'.repeat(32) });
    expect(() => readIncoming({ type: 'custom', value })).toThrow('does not match');
  });
});

it.each([
  ['bunker', '\uFEFFbunker://abc?relay=x\r\n', 'bunker://abc?relay=x\n'],
  ['connect', ' nostrconnect://abc', 'nostrconnect://abc\n'],
  ['custom', '\uFEFF {"a":\r\n"\uFFFD\0"} ', '\uFEFF {"a":\r\n"\uFFFD\0"} '],
] as const)('carries a %s file to a file', async (payloadType, contents, expected) => {
  const payload = await payloadOf({ payloadFile: saved(contents), payloadType });
  expect([payload.type, readIncoming(payload).fileContents]).toEqual([payloadType, expected]);
});

it.each<[PayloadFlags, string]>([
  [{ payloadType: 'custom' }, 'go together'],
  [{ payloadType: 'custom', payloadFile: saved(Buffer.of(0xff)) }, 'not UTF-8'],
  [{ payloadType: 'bunker', payloadFile: saved(KEY.nsec) }, 'starts with bunker://'],
  [{ nsecFile: folder }, 'it is a folder'],
  [{ passphraseFile: saved('\n') }, 'must be the passphrase'],
  [{ workspace: 'wss://a.example' }, 'such as https://'],
])('refuses other mistakes (%#)', async (flags, cause) => {
  await expect(payloadOf(flags)).rejects.toThrow(cause);
});
