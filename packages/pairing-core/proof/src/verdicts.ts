import type { Query } from './model.ts';
import type { Answer } from './proverif.ts';

type Finding = 'proved' | 'attack' | 'reachable' | 'unreachable' | 'undecided';

export interface Verdict {
  readonly property: string;
  readonly expected: Finding;
  readonly found: Finding;
}

// What is reachable is asked as its denial.
const FINDINGS = {
  holds: { true: 'proved', false: 'attack', undecided: 'undecided' },
  reachable: { true: 'unreachable', false: 'reachable', undecided: 'undecided' },
} as const;

/** One for each property. Those in `breaks` are expected to be attacked, and those in `undecided` to stay open. */
export function verdictsOn(
  queries: readonly Query[],
  answers: readonly Answer[],
  breaks: readonly string[],
  undecided: readonly string[] = [],
): Verdict[] {
  if (answers.length !== queries.length) {
    throw new Error(`ProVerif answered ${answers.length} of ${queries.length} queries.`);
  }
  const verdicts = new Map<string, Verdict>();
  for (const [index, { property, claim }] of queries.entries()) {
    const sound = claim === 'holds' ? 'proved' : 'reachable';
    // A property is only as good as the worst of its queries.
    if ((verdicts.get(property)?.found ?? sound) !== sound) continue;
    const found = FINDINGS[claim][answers[index] ?? 'undecided'];
    const expected = breaks.includes(property)
      ? 'attack'
      : undecided.includes(property)
        ? 'undecided'
        : sound;
    verdicts.set(property, { property, expected, found });
  }
  const unknown = [...breaks, ...undecided].find((property) => !verdicts.has(property));
  if (unknown) throw new Error(`The model has no property ${unknown}.`);
  return [...verdicts.values()];
}
