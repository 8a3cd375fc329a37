import fc from 'fast-check';
import { finalizeEvent, generateSecretKey, verifyEvent } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { createToken, verifyToken } from './index.ts';

const key = generateSecretKey();
const sign = (template) => finalizeEvent(template, key);
const HASH = 'a'.repeat(64);
const eventOf = (header) => JSON.parse(atob(header.slice('Nostr '.length)));

test('a token is backdated, and names servers by domain alone', async () => {
  const scope = {
    verb: 'upload',
    hashes: [HASH],
    servers: ['https://Media.Example:8443/media'],
    now: 1000,
  };
  const header = await createToken(sign, scope);
  expect(eventOf(header)).toMatchObject({
    kind: 24242,
    created_at: 970,
    tags: [
      ['t', 'upload'],
      ['expiration', '1300'],
      ['x', HASH],
      ['server', 'media.example'],
    ],
  });
  const slowServer = { verb: 'upload', hosts: ['media.example:8443'], sha256: HASH, now: 970 };
  expect(verifyToken(header, slowServer).pubkey).toBe(eventOf(header).pubkey);
});

test('a token reads the same in all four base64 forms, whatever its text', async () => {
  const unit = fc.oneof(
    fc.constantFrom('>', '?', '~', '\u007f', '\\', '"'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (purpose) => {
      const header = await createToken(sign, { verb: 'list', purpose });
      expect(header).toMatch(/^Nostr (?:[A-Za-z0-9]{4})+$/);
      expect(eventOf(header).content).toBe(purpose);
      expect(verifyEvent(eventOf(header))).toBe(true);
    }),
    { numRuns: 50 },
  );
});

test('a server that cannot be read is an error, not an unscoped token', async () => {
  await expect(createToken(sign, { verb: 'get', servers: ['not a host'] })).rejects.toThrow(
    'neither a host nor a URL',
  );
});
