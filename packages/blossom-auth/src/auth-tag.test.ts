import { schnorr } from '@noble/curves/secp256k1.js';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createAuthTag, verifyAuthTag } from './index.ts';

// The test vector of NIP-OA, from Block's buzz.
const OWNER_SECRET = Buffer.from('1'.padStart(64, '0'), 'hex');
const OWNER = '79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798';
const AGENT = 'c6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5';
const VECTOR = [
  'auth',
  OWNER,
  'kind=1&created_at<1713957000',
  '8b7df2575caf0a108374f8471722b233c53f9ff827a8b0f91861966c3b9dd5cb2e189eae9f49d72187674c2f5bd244145e10ff86c9f257ffe65a1ee5f108b369',
];
const DIGEST = '08cdecd55af4c28d3801fd69615dcf5cc04fab3bc134b38a840bf157197069a6';

const verify = (tag, createdAt = 1_713_956_400, pubkey = AGENT) =>
  verifyAuthTag(JSON.stringify(tag), { pubkey, createdAt });

function signed(conditions, agent = AGENT) {
  const digest = createHash('sha256').update(`nostr:agent-auth:${agent}:${conditions}`).digest();
  return [
    'auth',
    OWNER,
    conditions,
    Buffer.from(schnorr.sign(digest, OWNER_SECRET)).toString('hex'),
  ];
}

test("the specification's tag is accepted, and ours signs the same digest", () => {
  expect(verify(VECTOR)).toBe(OWNER);
  const ours = JSON.parse(createAuthTag(OWNER_SECRET, AGENT, VECTOR[2]));
  expect(ours.slice(0, 3)).toEqual(VECTOR.slice(0, 3));
  expect(schnorr.verify(...[ours[3], DIGEST, OWNER].map((x) => Buffer.from(x, 'hex')))).toBe(true);
});

test("both time conditions are strict, and held against the token's date", () => {
  const tag = signed('created_at>10&created_at<12');
  expect(verify(tag, 11)).toBe(OWNER);
  expect(() => verify(tag, 10)).toThrow('not valid yet');
  expect(() => verify(tag, 12)).toThrow('expired');
  expect(verify(signed(''))).toBe(OWNER);
});

test.each([
  'kind=1&',
  '&kind=1',
  'kind=01',
  'kind=65536',
  'kind= 1',
  'kind=1\n',
  'Kind=1',
  'created_at<4294967296',
  'repo=*&git=read',
])('the conditions %j are refused, however well signed', (conditions) => {
  expect(() => verify(signed(conditions))).toThrow('malformed or unknown');
  expect(() => createAuthTag(OWNER_SECRET, AGENT, conditions)).toThrow(RangeError);
});

test.each([
  ['of three elements', VECTOR.slice(0, 3), AGENT],
  ['of five elements', [...VECTOR, ''], AGENT],
  ['beside a second', [VECTOR, VECTOR], AGENT],
  ['with changed conditions', VECTOR.with(2, ''), AGENT],
  ['of another agent', VECTOR, 'ab'.repeat(32)],
  ['for its own signer', signed('', OWNER), OWNER],
])('a tag %s is refused', (_, tag, pubkey) => {
  expect(() => verify(tag, 1, pubkey)).toThrow(
    expect.objectContaining({ code: 'token_bad_auth_tag' }),
  );
});
