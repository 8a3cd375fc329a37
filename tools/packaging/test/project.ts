import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathWith, run } from './programs.ts';

/** Installs into a new, empty folder. A package that does not support this Node fails it. */
export async function installProject(folder: string, node: string, packages: string[]) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const flags = ['--engine-strict', '--no-audit', '--no-fund', '--prefer-offline'];
  await run(folder, ['npm', 'install', ...flags, ...packages], { PATH: pathWith(node) });
}
