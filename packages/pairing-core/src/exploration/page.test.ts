import { expect, it } from 'vitest';
import { MODEL, queriesIn } from '../../proof/src/model.ts';
import { REMOVALS } from '../../test/exploration/guards.ts';
import { diagramOf, PAGE } from '../../test/exploration/page.ts';

it('draws the transition table', () => {
  const diagrams = [...PAGE.matchAll(/```mermaid\n(.*?)\n```/gs)].map(([, diagram]) => diagram);
  expect(diagrams).toEqual(
    (['source', 'target', 'requester', 'responder'] as const).map(diagramOf),
  );
});

it("names the model's properties, and no others", () => {
  const named = [...PAGE.matchAll(/`([a-z]+(?:_[a-z]+){2,})`/g)].map(([, name]) => name);
  expect(new Set(named)).toEqual(new Set(queriesIn(MODEL).map(({ property }) => property)));
});

it('counts the removals of guards', () => {
  expect(PAGE).toContain(`${new Set(Object.values(REMOVALS).flat()).size} changes`);
});
