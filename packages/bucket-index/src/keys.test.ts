import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  blobKey,
  classifyKey,
  countdownOf,
  KEYS,
  sidecarKey,
  thumbKey,
  timeOfCountdown,
  uploadRecordKey,
} from './index.ts';

const HASH = 'ab'.repeat(32);
const COMMUNITY = '0a1b2c3d-0000-4000-8000-00000000000f';
const ULID = '01J9W3ABCDEFGHJKMNPQRSTVWX';

test('keys are spelled as in the stored format', () => {
  expect(blobKey(HASH, 'jpg')).toBe(`${HASH}.jpg`);
  expect(thumbKey(HASH)).toBe(`${HASH}.thumb.jpg`);
  expect(sidecarKey(COMMUNITY, HASH)).toBe(`_meta/${COMMUNITY}/${HASH}.json`);
  expect(uploadRecordKey(COMMUNITY, HASH, ULID)).toBe(`_uploads/${COMMUNITY}/${HASH}/${ULID}.json`);
});

test('every key that is built is classified back into its parts', () => {
  const parts = [
    fc.stringMatching(/^[0-9a-f]{64}$/),
    fc.stringMatching(/^[0-9A-Za-z]{1,8}$/),
    fc.uuid(),
    fc.ulid(),
  ] as const;
  fc.assert(
    fc.property(...parts, (sha256, ext, community, ulid) => {
      expect(classifyKey(blobKey(sha256, ext))).toEqual({ class: 'blob', sha256, ext });
      expect(classifyKey(thumbKey(sha256))).toEqual({ class: 'thumb', sha256 });
      expect(classifyKey(sidecarKey(community, sha256))).toEqual({
        class: 'sidecar',
        community,
        sha256,
      });
      expect(classifyKey(uploadRecordKey(community, sha256, ulid))).toEqual({
        class: 'auxiliary',
        community,
        sha256,
      });
    }),
  );
});

const PARTS = {
  sha256: HASH,
  community: COMMUNITY,
  owner: 'cd'.repeat(32),
  reporter: 'ef'.repeat(32),
  id: ULID,
  ext: 'jpg',
  size: '512',
  mode: 'erased',
  agent: '12'.repeat(32),
  digest: '34'.repeat(32),
  label: '56'.repeat(16),
  countdown: '8200/000000001',
  until: '1900000000',
  suffix: '.info',
  note: 'begun',
};

test.each([
  ['claim', `_claims/${HASH}/${COMMUNITY}.${PARTS.owner}.jpg.512.${ULID}`],
  ['holding', `_owners/${COMMUNITY}/${PARTS.owner}/${HASH}.jpg.512.${ULID}`],
  ['release', `_released/${COMMUNITY}/${PARTS.owner}/${HASH}.jpg.512.${ULID}`],
  ['entry', `_lists/${COMMUNITY}/${PARTS.owner}/8200/000000001.${HASH}.jpg.512.${ULID}`],
  ['agent', `_lists/${COMMUNITY}/${PARTS.owner}/-agents/${PARTS.agent}`],
  ['reservation', `_lists/${COMMUNITY}/${PARTS.owner}/-parts/${PARTS.label}.512.${ULID}`],
  ['part', `_tus/${COMMUNITY}_${PARTS.owner}_${PARTS.label}_512_${ULID}.info`],
  ['link', `_links/${COMMUNITY}/${PARTS.digest}.json`],
  ['share', `_shares/${COMMUNITY}/${PARTS.owner}/${HASH}.${PARTS.digest}.1900000000.json`],
  ['member', `_members/${COMMUNITY}/${PARTS.owner}.json`],
  ['roster', `_members/${COMMUNITY}/listed`],
  ['sweep', '_sweep/begun.json'],
  ['mark', `_marks/${HASH}/${ULID}`],
  ['takedown', `_takedowns/${HASH}/${ULID}.erased.json`],
  ['erasure', `_erasing/${HASH}`],
  ['attempt', `_attempts/${HASH}/${ULID}.json`],
  ['damage', `_damaged/${HASH}.jpg`],
  ['report', `_reports/${HASH}/${COMMUNITY}.${PARTS.reporter}.json`],
])('a %s is auxiliary, in one spelling and of one kind', (kind, key) => {
  expect(KEYS[kind].key(PARTS)).toBe(key);
  expect(PARTS).toMatchObject(KEYS[kind].parse(key));
  expect(Object.keys(KEYS).filter((other) => KEYS[other].parse(key))).toEqual([kind]);
  expect(classifyKey(key).class).toBe('auxiliary');
  expect(classifyKey(key).sha256).toBe(key.includes(HASH) ? HASH : undefined);
  expect(classifyKey(`${key}~`)).toEqual({ class: 'unknown' });
});

test('countdowns sort the newest first, and give their time back', () => {
  const time = fc.integer({ min: 0, max: 9_999_999_999_999 });
  fc.assert(
    fc.property(time, time, (a, b) => {
      expect(timeOfCountdown(countdownOf(a))).toBe(a);
      expect(countdownOf(a) < countdownOf(b)).toBe(a > b);
    }),
  );
});

test('a prefix ends at the first part that is missing', () => {
  expect(KEYS.claim.prefix()).toBe('_claims/');
  expect(KEYS.claim.prefix({ sha256: HASH, id: ULID })).toBe(`_claims/${HASH}/`);
  expect(() => KEYS.claim.prefix({ sha256: '..' })).toThrow('canonical hash');
  expect(() => KEYS.mark.key({ sha256: HASH })).toThrow('canonical ULID');
});

test.each([
  '',
  HASH,
  `${HASH}.`,
  `${HASH}.jpg\n`,
  `/${HASH}.jpg`,
  `${HASH}.tar.gz`,
  `${HASH}.ninechars`,
  `${HASH}.thumb.JPG`,
  `${HASH}.thumb.png`,
  `${HASH.toUpperCase()}.jpg`,
  `${HASH.slice(1)}.jpg`,
  `_meta/${HASH}.json`,
  `_meta/${COMMUNITY.toUpperCase()}/${HASH}.json`,
  `_meta/${COMMUNITY.replaceAll('-', '')}/${HASH}.json`,
  `_meta/${COMMUNITY}/${HASH}.json.bak`,
  `_uploads/${COMMUNITY}/${HASH}/${ULID.toLowerCase()}.json`,
  `_uploads/${COMMUNITY}/${HASH}/${ULID.replace('X', 'U')}.json`,
  `_other/${COMMUNITY}/${HASH}.json`,
])('%j is unknown', (key) => {
  expect(classifyKey(key)).toEqual({ class: 'unknown' });
});

test('no key is built from text that could leave its place', () => {
  expect(() => blobKey(HASH, '../x')).toThrow('"../x" is not a canonical extension');
  expect(() => thumbKey(`../${HASH}`)).toThrow('canonical hash');
  expect(() => sidecarKey('..', HASH)).toThrow('canonical community');
  expect(() => uploadRecordKey(COMMUNITY, HASH, 'x/y')).toThrow('canonical ULID');
});
