import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

export const SEED_FOLDER: string = join(import.meta.dirname, '../seeds');

export const seed = (name: string): Buffer => readFileSync(join(SEED_FOLDER, name));

export function seedsOf(...extensions: string[]): Buffer[] {
  const names = readdirSync(SEED_FOLDER).sort();
  return names.filter((name) => extensions.includes(extname(name).slice(1))).map(seed);
}
