import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Audit, Shortlist } from './index.ts';

const [HASH, OWNER] = ['e', 'c'].map((digit) => digit.repeat(64));
const [HOME, AWAY] = ['a', 'b'].map((one) => `${one.repeat(8)}-0000-4000-8000-000000000000`);
const [ID, OTHER_ID] = ['X', 'Y'].map((end) => `01J9W3ABCDEFGHJKMNPQRSTVW${end}`);
const claim = (community, id) => `_claims/${HASH}/${community}.${OWNER}.bin.1.${id}`;
const entry = (community, id) => `_lists/${community}/${OWNER}/8000/000000000.${HASH}.bin.1.${id}`;
const SOUND = [`${HASH}.bin`, `_meta/${HOME}/${HASH}.json`, claim(HOME, ID), entry(HOME, ID)];
const ERASED = `_takedowns/${HASH}/${ID}.erased.json`;

test.each([
  ['one owner', SOUND, false],
  ['two uploads', [...SOUND, claim(HOME, OTHER_ID), entry(HOME, OTHER_ID)], false],
  ['only evidence', [ERASED, `_uploads/${HOME}/${HASH}/${ID}.json`, `${HASH}.tar.gz`], false],
  ['no sidecar', [`${HASH}.bin`], true],
  ['an entry without its claim', [...SOUND, entry(HOME, OTHER_ID)], true],
  ['only an entry', [entry(HOME, ID)], true],
  ['a claim without its entry', [...SOUND, claim(HOME, OTHER_ID)], true],
  ['a claim without its sidecar', [...SOUND, claim(AWAY, OTHER_ID), entry(AWAY, OTHER_ID)], true],
  ['a release', [...SOUND, `_released/${HOME}/${OWNER}/${HASH}.bin.1.${OTHER_ID}`], true],
  ['an unfinished erasure', [...SOUND, ERASED], true],
])('a hash with %s is judged alike in any order, and in slices', (_, keys, isSuspect) => {
  const judge = (order) => {
    const audit = new Audit();
    for (const key of order) audit.add(key);
    expect([audit.hasSuspects(), audit.isSuspect(HASH)]).toEqual([isSuspect, isSuspect]);
  };
  const orders = fc.shuffledSubarray(keys, { minLength: keys.length });
  fc.assert(fc.property(orders, judge), { seed: 1, numRuns: 20 });

  const [shortlist, slice] = [new Shortlist(), new Audit(HASH[0])];
  for (const key of keys) (/^_(lists|released)/.test(key) ? shortlist : slice).add(key);
  shortlist.addSlice(slice);
  expect([shortlist.isSuspect(HASH), shortlist.isSuspect(OWNER)]).toEqual([isSuspect, false]);
});
