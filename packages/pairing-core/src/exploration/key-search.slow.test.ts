import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { ATTACKS, countWins } from '../../proof/src/attacks.ts';

function winsAtOneDigit(name: keyof typeof ATTACKS, trials: number) {
  let draws = 0;
  const seeded = (outputLength: number) =>
    new Uint8Array(createHash('shake256', { outputLength }).update(`${draws++}`).digest());
  return countWins(ATTACKS[name], trials, 1, seeded);
}

it.each([
  ['version 1: search, then offer', 20],
  ['commitment: offer as version 1', 0],
  ['commitment, forged code: offer as version 1', 20],
  ['required, forged code: offer as version 1', 0],
  ["required, forged code: search after the source's nonce", 0],
] as const)('"%s" wins %i of 20', (name, wins) => {
  expect(winsAtOneDigit(name, 20)).toBe(wins);
});

it('a search before the commitment wins as often as a blind guess: 10 of 100, give or take 8', () => {
  const wins = winsAtOneDigit('required, forged code: search with a guessed nonce', 100);
  expect(Math.abs(wins - 10)).toBeLessThanOrEqual(8);
});
