import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { violationsIn } from './check.ts';

const root = join(import.meta.dirname, '../../..');
const folders = ['packages', 'services'].flatMap((group) =>
  readdirSync(join(root, group), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(root, group, entry.name)),
);
const violations = (await Promise.all(folders.map(violationsIn))).flat();

console.log(violations.join('\n') || `The import rules hold in ${folders.length} packages.`);
process.exitCode = violations.length > 0 ? 1 : 0;
