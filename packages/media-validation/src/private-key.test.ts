import { bech32 } from '@scure/base';
import { createHash, generateKeyPairSync } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { findPrivateKey } from './index.ts';

const keyOf = (name) => createHash('sha256').update(String(name)).digest();
const nsecOf = (key) => bech32.encodeFromBytes('nsec', key);
const OWN = keyOf('own');
const HEX = OWN.toString('hex');
const isOwnKey = (key) => OWN.equals(key);
const PEM = String(
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }),
);

test.each([
  [`${nsecOf(OWN)}\r\n`, 'own'],
  [`{"secret":"${HEX.toUpperCase()}"}`, 'own'],
  [`key%3A${HEX}`, 'own'],
  [`0x${HEX}`, 'own'],
  [`${PEM}${HEX}`, 'own'],
  [`nostr:${nsecOf(keyOf('other')).toUpperCase()}`, 'nsec'],
  [PEM, 'pem'],
  [JSON.stringify({ private_key: PEM }), 'pem'],
  [PEM.replaceAll('PRIVATE', 'OPENSSH PRIVATE'), 'pem'],
  [PEM.replaceAll('PRIVATE', 'PUBLIC'), undefined],
  ["if (text.startsWith('-----BEGIN PRIVATE KEY-----')) warn();", undefined],
  [`${nsecOf(OWN).slice(0, -6)}qqqqqq`, undefined],
  [`${keyOf('other').toString('hex')}  photo.jpg`, undefined],
])('in %j it finds %s, in UTF-8 and UTF-16', async (text, kind) => {
  expect(await findPrivateKey(Buffer.from(text), { isOwnKey })).toBe(kind);
  expect(await findPrivateKey(Buffer.from(`\ufeff${text}`, 'utf16le'), { isOwnKey })).toBe(kind);
  expect(await findPrivateKey(Buffer.from(text, 'utf16le'), { isOwnKey })).toBe(kind);
});

test('a key is found wherever it lies in a long file', async () => {
  for (const before of [2 ** 18 - 30, 2 ** 18, 2 ** 19 + 4060]) {
    const file = Buffer.from(`${'.'.repeat(before)}${HEX}\n`);
    expect(await findPrivateKey(file, { isOwnKey })).toBe('own');
  }
});

test('a list of hashes costs a bounded number of questions, and hides no named key', async () => {
  const hashes = Array.from({ length: 1000 }, (_, index) => keyOf(index).toString('hex')).join(
    '\n',
  );
  const asked = vi.fn(async (key) => isOwnKey(key));
  const file = Buffer.from(`${hashes}\nBUZZ_PRIVATE_KEY=${HEX}`);
  expect(await findPrivateKey(file, { isOwnKey: asked, maxQuestions: 10 })).toBe('own');
  expect(asked).toHaveBeenCalledTimes(11);
});
