import type { Random } from '../random.ts';
import type { Mutator } from './mutator.ts';
import { mutateText } from './text.ts';

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

const NUMBERS = [0, 1, -1, 0.5, 2 ** 31, 2 ** 53, -(2 ** 53) + 1, 1e308];
const ODD_VALUES: Json[] = [...NUMBERS, null, true, false, '', ' ', '1', [], [[]], {}, [null]];
const ODD_NAMES = ['__proto__', 'constructor', 'toString', 'length', '', '0'];

/** Changes one value, name or item, at any depth. `spares` are what the format gives a meaning to. */
function mutateJson(random: Random, value: Json, spares: readonly Json[]): Json {
  const other = random.oneIn(8)
    ? random.hint()
    : random.pick(random.oneIn(2) ? spares : ODD_VALUES);
  if (random.oneIn(value !== null && typeof value === 'object' ? 16 : 3)) return other;
  if (typeof value === 'string') return mutateText(random, value);
  if (typeof value === 'number') return value + random.pick([-1, 1]) * 2 ** random.below(13);
  if (value === null || typeof value === 'boolean') return !value;

  const entries = Object.entries(value);
  const at = random.below(entries.length);
  const [name, inner] = entries[at] ?? ['', other];
  const change = random.below(10);
  if (change === 0) entries.splice(at, 1);
  else if (change === 1) entries.splice(at + 1, 0, [random.pick(ODD_NAMES), inner]);
  else if (change === 2)
    entries.push([random.oneIn(2) ? random.hint() : random.pick(ODD_NAMES), other]);
  else entries[at] = [name, mutateJson(random, inner, spares)];
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export function mutatedJson(random: Random, value: Json, spares: readonly Json[]): Json {
  let result = value;
  for (let left = random.changeCount(); left > 0; left--)
    result = mutateJson(random, result, spares);
  return result;
}

/** Now and then it is no longer JSON, or is nested deeply. */
function written(random: Random, value: Json): string {
  const text = JSON.stringify(value);
  if (random.oneIn(2000)) return text.replace(/\d+(?=[,}])/, '['.repeat(5000) + ']'.repeat(5000));
  return random.oneIn(16) ? mutateText(random, text) : text;
}

const TOO_DEEP = /[[{]{50}/;

/** Gives nothing for text that an earlier change has spoilt, or nested too deeply to walk. */
export function jsonIn(text: string): Json | undefined {
  try {
    return TOO_DEEP.test(text) ? undefined : (JSON.parse(text) as Json);
  } catch {
    return undefined;
  }
}

export const jsonMutator =
  (change: Mutator<Json>): Mutator<string> =>
  (random, text) => {
    const value = jsonIn(text);
    return value === undefined ? mutateText(random, text) : written(random, change(random, value));
  };
