import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const repositoryRoot: string = resolve(import.meta.dirname, '../../..');

export function fixturePath(name: string): string {
  return join(repositoryRoot, 'fixtures', name);
}

export function fixture(name: string): Buffer {
  return readFileSync(fixturePath(name));
}

/** Samples that belong to others live beside the checkout, not in it. */
export function sharedPath(...segments: string[]): string {
  return join(repositoryRoot, '..', 'shared', ...segments);
}

/** The rows of a shared folder's MANIFEST.tsv, keyed by its header. */
export function sharedManifest(folder: string): Record<string, string | undefined>[] {
  const [header = [], ...rows] = readFileSync(sharedPath(folder, 'MANIFEST.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
