import { expect, it } from 'vitest';
import type { Scope } from '../../test/exploration/device.ts';
import { explore, type Exploration } from '../../test/exploration/explore.ts';
import { loadCore } from '../../test/exploration/load.ts';
import { PAGE } from '../../test/exploration/page.ts';

const core = await loadCore();

/** Each state and ending that a role was seen in: an exploration that stops short proves little. */
function reachedBy(role: string, { deviceStates }: Exploration): Set<string> {
  const own = deviceStates.filter(({ history }) => history.role === role);
  return new Set(
    own.map(({ session: { ending, state } }) => Object.values(ending ?? [state]).join(' ')),
  );
}

const REACHED_BY_BOTH = [
  'Waiting',
  'Confirming',
  'PayloadExchanged',
  'completed',
  'aborted user_denied self',
  'aborted user_denied peer',
  'aborted protocol_error self',
  'aborted protocol_error peer',
  'aborted timeout self',
  'aborted timeout peer',
];
const REACHED_BY_SENDER = [...REACHED_BY_BOTH, 'unconfirmed', 'aborted not_stored peer'];
const REACHED_BY_TARGET = [
  ...REACHED_BY_BOTH,
  'AwaitingConfirmation',
  'Transferring',
  'aborted not_stored self',
];

it('keeps every invariant between a source, a target, a hostile relay and a stranger', () => {
  const found = explore(core, 'source', { maxExtraEvents: 0, commit: 'asked' });
  expect(found.violation).toBeUndefined();
  expect(reachedBy('source', found)).toEqual(
    new Set([
      ...REACHED_BY_SENDER,
      'Committing',
      'aborted sas_mismatch self',
      'aborted unsupported_version self',
    ]),
  );
  expect(reachedBy('target', found)).toEqual(new Set([...REACHED_BY_TARGET, 'Committing']));
  expect(PAGE).toContain(` ${found.states.toLocaleString('en')} states`);
});

it.each<[Partial<Scope>, string[]]>([
  [{}, REACHED_BY_TARGET],
  [{ commit: 'asked' }, [...REACHED_BY_TARGET, 'Committing']],
  [
    { commit: 'asked', recover: true },
    [...REACHED_BY_SENDER, 'Committing', 'AwaitingConfirmation'],
  ],
])(
  "keeps every invariant in a target that has scanned the stranger's QR code: %j",
  (scope, reached) => {
    const found = explore(core, 'stranger', { maxExtraEvents: 0, ...scope });
    expect(found.violation).toBeUndefined();
    expect(reachedBy('target', found)).toEqual(new Set([...reached, 'aborted sas_mismatch self']));
    expect(PAGE).toContain(` ${found.states.toLocaleString('en')} states`);
  },
);
