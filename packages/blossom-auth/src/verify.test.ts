import {
  createDownloadAuth,
  createUploadAuth,
  encodeAuthorizationHeader,
} from 'blossom-client-sdk';
import fc from 'fast-check';
import { finalizeEvent, generateSecretKey, getEventHash, getPublicKey } from 'nostr-tools/pure';
import { describe, expect, test } from 'vitest';
import { TokenError, verifyToken } from './index.ts';

const key = generateSecretKey();
const NOW = 1_800_000_000;
const [HASH, OTHER] = ['a'.repeat(64), 'b'.repeat(64)];
const [T, EXPIRY, X] = [
  ['t', 'upload'],
  ['expiration', `${NOW + 60}`],
  ['x', HASH],
];

const signed = (fields = {}) =>
  finalizeEvent(
    { kind: 24242, created_at: NOW, content: 'Upload', tags: [T, EXPIRY, X], ...fields },
    key,
  );
const headerOf = (event) => `Nostr ${Buffer.from(JSON.stringify(event)).toString('base64')}`;
const verify = (header, expected = {}) =>
  verifyToken(header, {
    verb: 'upload',
    hosts: ['media.example'],
    sha256: HASH,
    now: NOW,
    ...expected,
  });

function outcome(attempt) {
  try {
    attempt();
    return 'ok';
  } catch (error) {
    if (error instanceof TokenError) return error.code;
    throw error;
  }
}
const outcomeFor = (fields, expected = {}) =>
  outcome(() => verify(headerOf(signed(fields)), expected));

test('all four base64 forms are read, with the scheme in any case', () => {
  const forms = ['>>>???~~~é', '>>>???~~~é.'].flatMap((content) => {
    const padded = headerOf(signed({ content })).slice(6);
    const urlSafe = padded.replaceAll('+', '-').replaceAll('/', '_');
    return [padded, urlSafe, padded.replaceAll('=', ''), urlSafe.replaceAll('=', '')];
  });
  expect(new Set(forms).size).toBeGreaterThanOrEqual(6);
  for (const form of forms) expect(verify(`nostr ${form}`).pubkey).toBe(getPublicKey(key));
});

test("blossom-client-sdk's tokens pass", async () => {
  const sign = async (draft) => finalizeEvent(draft, key);
  const upload = encodeAuthorizationHeader(await createUploadAuth(sign, HASH));
  const read = encodeAuthorizationHeader(await createDownloadAuth(sign, 'https://media.example/'));
  expect(verify(upload, { now: undefined }).pubkey).toBe(getPublicKey(key));
  expect(verify(read, { now: undefined, verb: 'get' }).pubkey).toBe(getPublicKey(key));
});

test.each([
  [undefined, 'token_missing'],
  ['Bearer abc', 'token_missing'],
  ['Nostr !!!', 'token_malformed'],
  [`Nostr ${btoa('not json')}`, 'token_malformed'],
  [headerOf(null), 'token_malformed'],
  [headerOf({ ...signed(), tags: [['t', 1]] }), 'token_malformed'],
  [headerOf({ ...signed(), content: 'Changed' }), 'token_bad_id'],
  [headerOf({ ...signed(), sig: signed({ content: 'Other' }).sig }), 'token_bad_signature'],
])('header %# gives its own code', (header, code) => {
  expect(outcome(() => verify(header))).toBe(code);
});

test('a key that is not on the curve is a bad signature', () => {
  const event = { ...signed(), pubkey: 'f'.repeat(64) };
  expect(outcome(() => verify(headerOf({ ...event, id: getEventHash(event) })))).toBe(
    'token_bad_signature',
  );
});

test.each([
  [{ kind: 27235 }, 'token_wrong_kind'],
  [{ content: ' \n' }, 'token_blank_content'],
  [{ tags: [EXPIRY, X] }, 'token_missing_verb'],
  [{ tags: [['t', 'get'], EXPIRY, X] }, 'token_wrong_verb'],
  [{ tags: [T, ['t', 'delete'], EXPIRY, X] }, 'token_wrong_verb'],
  [{ tags: [T, X] }, 'token_missing_expiration'],
  [{ tags: [T, X, ['expiration', '1e12']] }, 'token_missing_expiration'],
  [{ tags: [T, X, ['expiration', `${NOW}`]] }, 'token_expired'],
  [{ tags: [T, X, ['expiration', `${NOW + 1}`]] }, 'ok'],
  [{ tags: [T, X, EXPIRY, ['expiration', '5']] }, 'token_expired'],
  [{ created_at: NOW + 5 }, 'ok'],
  [{ created_at: NOW + 301 }, 'token_from_future'],
  [{ created_at: NOW - 3600 }, 'ok'],
  [{ created_at: NOW - 3601 }, 'token_too_old'],
  [{ tags: [T, EXPIRY] }, 'token_missing_hash'],
  [{ tags: [T, EXPIRY, ['x', OTHER]] }, 'token_wrong_hash'],
  [{ tags: [T, EXPIRY, ['x', OTHER], X] }, 'ok'],
])('%j: %s', (fields, code) => {
  expect(outcomeFor(fields)).toBe(code);
});

test('the refusal says how far the clock is off, and the allowance is a setting', () => {
  const early = headerOf(signed({ created_at: NOW + 342 }));
  expect(() => verify(early)).toThrow('342 s ahead');
  expect(outcome(() => verify(early, { clockSkewSecs: 342 }))).toBe('ok');
});

test.each([
  ['MEDIA.Example', 'media.example', true],
  ['https://media.example/media/', 'media.example', true],
  ['wss://media.example.', 'media.example', true],
  ['media.example:443', 'media.example', true],
  ['media.example', 'media.example.:3000', true],
  ['http://media.example:3000', 'media.example:3000', true],
  ['[::1]', '[::1]:3000', true],
  ['media.example:3001', 'media.example:3000', false],
  ['media.example:3000', 'media.example', false],
  ['evil.media.example', 'media.example', false],
  ['https://media.example@evil.example', 'media.example', false],
  ['https://evil.example/media.example', 'media.example', false],
  ['', 'media.example', false],
])('server tag %j on host %j: %s', (tag, host, matches) => {
  const tags = [T, EXPIRY, X, ['server', 'elsewhere.example'], ['server', tag]];
  expect(outcomeFor({ tags }, { hosts: [host] })).toBe(matches ? 'ok' : 'token_wrong_server');
});

describe('other verbs', () => {
  const SERVER = ['server', 'media.example'];
  test.each([
    ['get', [X], 'ok'],
    ['get', [SERVER], 'ok'],
    ['get', [SERVER, ['x', OTHER]], 'token_wrong_hash'],
    ['get', [], 'token_unscoped'],
    ['list', [], 'ok'],
    ['delete', [SERVER], 'token_missing_hash'],
    ['delete', [X], 'ok'],
  ])('%s with %j: %s', (verb, tags, code) => {
    expect(outcomeFor({ tags: [['t', verb], EXPIRY, ...tags] }, { verb })).toBe(code);
  });

  test('a delete token lasts 600 s', () => {
    const fields = { created_at: NOW - 601, tags: [['t', 'delete'], EXPIRY, X] };
    expect(outcomeFor(fields, { verb: 'delete' })).toBe('token_too_old');
  });

  test("leaving out the path's hash is the caller's mistake", () => {
    expect(() => verify('', { verb: 'get', sha256: undefined })).toThrow(TypeError);
  });
});

test.each([
  [600, { sha256: HASH, isVideo: false }, 'ok'],
  [601, { sha256: HASH, isVideo: false }, 'token_too_old'],
  [3600, { sha256: HASH, isVideo: true }, 'ok'],
  [0, { sha256: OTHER, isVideo: true }, 'token_wrong_hash'],
])('a token %i s old at arrival, with the body %j: %s', (age, body, code) => {
  const token = verify(headerOf(signed({ created_at: NOW - age })), { sha256: undefined });
  expect(outcome(() => token.confirmBody(body))).toBe(code);
});

test('no change to a field of a signed event passes', () => {
  const event = signed();
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(event)), fc.jsonValue(), (field, value) => {
      expect(outcome(() => verify(headerOf({ ...event, [field]: value })))).not.toBe('ok');
    }),
    { numRuns: 500 },
  );
});
