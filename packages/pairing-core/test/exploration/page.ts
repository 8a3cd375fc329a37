import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@buzz/test-support';
import { TRANSITIONS } from '../../src/index.ts';

export const PAGE = readFileSync(join(repositoryRoot, 'docs/pairing-security.md'), 'utf8');

/** A role's table in Mermaid, with one arrow for each pair of states. */
export function diagramOf(role: keyof typeof TRANSITIONS): string {
  const arrows = new Map<string, string[]>();
  for (const [from, row] of Object.entries(TRANSITIONS[role])) {
    for (const [trigger, to] of Object.entries(row)) {
      const arrow = `${from} --> ${to}`;
      arrows.set(arrow, [...(arrows.get(arrow) ?? []), trigger]);
    }
  }
  const lines = [...arrows].map(([arrow, triggers]) => `  ${arrow}: ${triggers.join(', ')}`);
  return ['stateDiagram-v2', '  [*] --> Waiting', ...lines].join('\n');
}
