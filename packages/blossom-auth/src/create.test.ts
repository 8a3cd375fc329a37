import fc from 'fast-check';
import { finalizeEvent, generateSecretKey, verifyEvent } from 'nostr-tools/pure';
import { expect, test, vi } from 'vitest';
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

test('a token carries a name in any script, the keep tag, and the end of a link', async () => {
  const scope = { verb: 'share', hashes: ['ab'.repeat(32)] };
  const verify = async (more) =>
    verifyToken(await createToken(sign, { ...scope, ...more }), { verb: 'share', hosts: [] });
  const details = { name: '休暇 🏖.jpg', keepMetadata: true, until: 2_000_000_000 };
  expect(await verify(details)).toMatchObject({ ...details, hashes: scope.hashes });
  expect(await verify({ until: 1 })).toMatchObject({ name: undefined, keepMetadata: false });
  expect(await verify({ until: 1.5 })).toMatchObject({ until: undefined });
});

test.each([
  ['admin', [HASH]],
  ['share', []],
])('a token for %s must name its server', async (verb, hashes) => {
  const verify = async (servers) =>
    verifyToken(await createToken(sign, { verb, hashes, servers }), { verb, hosts: ['a.example'] });
  expect((await verify(['a.example'])).hashes).toEqual(hashes);
  await expect(verify([])).rejects.toMatchObject({ code: 'token_unscoped' });
});

test('tokens are made in a browser without URL.parse', async () => {
  const missing = vi.spyOn(URL, 'parse').mockImplementation(() => {
    throw new TypeError('URL.parse is not a function');
  });
  const making = createToken(sign, { verb: 'list', servers: ['https://a.example'] });
  expect(await making.finally(() => missing.mockRestore())).toMatch(/^Nostr /);
});
