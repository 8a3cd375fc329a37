import { describe, expect, it } from 'vitest';
import { explore } from '../../test/exploration/explore.ts';
import { REMOVALS } from '../../test/exploration/guards.ts';
import type { Invariant } from '../../test/exploration/invariants.ts';
import { loadCore } from '../../test/exploration/load.ts';

describe.each(Object.keys(REMOVALS) as Invariant[])('%s', (only) => {
  it.each(REMOVALS[only])('breaks when $find in $file becomes $replacement', async (removal) => {
    const core = await loadCore(removal);
    const scope = { maxExtraEvents: 0, only, commit: removal.commit, recover: removal.recover };
    const violation =
      explore(core, 'stranger', scope).violation ?? explore(core, 'source', scope).violation;
    expect(violation?.invariant).toBe(only);
  });
});
