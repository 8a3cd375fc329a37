import { expect, it } from 'vitest';
import { explore } from '../../test/exploration/explore.ts';
import { loadCore } from '../../test/exploration/load.ts';
import { PAGE } from '../../test/exploration/page.ts';

it('keeps every invariant when each device may date two events again', async () => {
  const found = explore(await loadCore(), 'source', { maxExtraEvents: 2 });
  expect(found.violation).toBeUndefined();
  expect(PAGE).toContain(` ${found.states.toLocaleString('en')} states`);
});
