import assert from 'node:assert/strict';
import type { Random } from '../random.ts';

export type Input = Buffer | string;

export const latin1 = (input: Input): string =>
  typeof input === 'string' ? input : input.toString('latin1');

export interface Target<Case extends Input = Input> {
  /** Its part of a run's processor time. The default is 1. */
  shares?: number;
  seeds: readonly Case[];
  /** Takes any input of the corpus, however damaged. */
  mutate(random: Random, input: Case): Case;
  /** Throws on a fault. Otherwise it names the outcome, such as a refusal's code. */
  check(input: Case): string | Promise<string>;
}

/** Messages go into headers and terminals. */
export function checkMessage(message: string): void {
  assert.match(message, /^[ -~]{1,600}$/);
  assert.doesNotMatch(message, /\b(?:undefined|NaN|Infinity)\b|\[object/);
}

/** The code of an expected refusal. Any other error is a fault. */
export function codeOf(
  error: unknown,
  Refusal: new (...parts: never[]) => Error & { code: string },
): string {
  if (!(error instanceof Refusal)) throw error;
  checkMessage(error.message);
  return error.code;
}
