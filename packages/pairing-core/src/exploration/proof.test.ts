import { expect, it, onTestFinished, vi } from 'vitest';
import { MODEL, modelOf, queriesIn, VARIANTS, type Query } from '../../proof/src/model.ts';
import { runProverif } from '../../proof/src/proverif.ts';
import { verdictsOn } from '../../proof/src/verdicts.ts';

// What `npm run prove` does around ProVerif, which these tests do not need.

const holds: Query = { property: 'safe', claim: 'holds' };
const reachable: Query = { property: 'possible', claim: 'reachable' };

it('asks about nineteen properties, and knows what to expect of every query', () => {
  expect(new Set(queriesIn(MODEL).map(({ property }) => property)).size).toBe(19);
  expect(() => queriesIn(`${MODEL}\nquery attacker(complete).`)).toThrow('no expected result');
});

it.each(VARIANTS)('derives from the model: $name', (variant) => {
  const asked = queriesIn(MODEL).filter(({ property }) => variant.only?.includes(property) ?? true);
  expect(modelOf({ ...variant, only: undefined })).not.toBe(MODEL);
  expect(queriesIn(modelOf(variant))).toEqual(asked);
  expect(() => modelOf({ ...variant, edits: [[/not in the model/g, '']] })).toThrow('0 times');
});

it.each([
  [[holds], ['true'], [], true],
  [[holds], ['false'], [], false],
  [[holds], ['undecided'], [], false],
  [[holds], ['false'], ['safe'], true],
  [[holds], ['true'], ['safe'], false],
  [[holds], ['undecided'], ['safe'], false],
  [[holds, holds], ['false', 'true'], [], false],
  [[holds, holds], ['true', 'false'], [], false],
  [[reachable], ['false'], [], true],
  [[reachable], ['true'], [], false],
  [[reachable], ['undecided'], [], false],
] as const)(
  'judges %j answered %j, with attacks due on %j',
  (queries, answers, breaks, isRight) => {
    const verdicts = verdictsOn(queries, answers, breaks);
    expect(verdicts.map(({ found, expected }) => found === expected)).toEqual([isRight]);
  },
);

it('does not let an attack pass as undecided', () => {
  const judge = (answer: 'false' | 'undecided') => verdictsOn([holds], [answer], [], ['safe'])[0];
  expect(judge('undecided')).toMatchObject({ expected: 'undecided', found: 'undecided' });
  expect(judge('false')).toMatchObject({ expected: 'undecided', found: 'attack' });
});

it('refuses a missing answer, and an attack on a property that the model lacks', () => {
  expect(() => verdictsOn([holds, reachable], ['true'], [])).toThrow('1 of 2');
  expect(() => verdictsOn([holds], ['true'], ['other'])).toThrow('no property other');
});

it('says so when ProVerif is missing', () => {
  vi.stubEnv('PATH', import.meta.dirname);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(() => runProverif(MODEL)).toThrow('no proverif on PATH');
});
