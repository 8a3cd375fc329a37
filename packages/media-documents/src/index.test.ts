import { standard } from '@buzz/media-validation';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { withDocuments } from './index.ts';

test('adding the formats twice adds them once, and leaves the rest of the policy', () => {
  const policy = withDocuments({ ...standard, maxDurationSecs: 7 });
  expect(policy.formats.map(({ name }) => name)).toContain('PDF');
  expect(policy.maxDurationSecs).toBe(7);
  expect(withDocuments(policy)).toEqual(policy);
});

test('importing the package loads no parser and no library', () => {
  const loaded = new Set([join(import.meta.dirname, 'index.ts')]);
  for (const path of loaded) {
    const source = path.endsWith('.ts') ? readFileSync(path, 'utf8') : '';
    for (const [, name] of source.matchAll(/^(?:import|export) (?!type)[^;]*from '(.*)'/gm))
      loaded.add(name.startsWith('.') ? join(dirname(path), name) : name);
  }
  const names = new Set([...loaded].map((path) => basename(path)));
  expect(names).toEqual(
    new Set(['format', 'format.ts', 'header.ts', 'index.ts', 'media-validation']),
  );
});
