import { expect, it } from 'vitest';
import type { Scope } from '../../test/exploration/device.ts';
import { explore } from '../../test/exploration/explore.ts';
import { loadCore } from '../../test/exploration/load.ts';
import { PAGE } from '../../test/exploration/page.ts';

it.each<Scope>([
  { maxExtraEvents: 1 },
  { maxExtraEvents: 1, commit: 'asked' },
  { maxExtraEvents: 0, commit: 'required' },
  { maxExtraEvents: 0, recover: true },
  { maxExtraEvents: 0, recover: true, commit: 'asked' },
])('keeps every invariant with %j', async (scope) => {
  const found = explore(await loadCore(), 'source', scope);
  expect(found.violation).toBeUndefined();
  expect(PAGE).toContain(` ${found.states.toLocaleString('en')} states`);
});
