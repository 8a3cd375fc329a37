import { delimiter, dirname, join } from 'node:path';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { repositoryRoot } from '@buzz/test-support';

/** Folders that each hold a `node` and its `npm`, oldest first. CI names two. */
export const NODES = process.env['BUZZ_TEST_NODES']?.split(delimiter) ?? [
  dirname(process.execPath),
];

export const INSTALL_TIMEOUT = 600_000;

export const pathWith = (node: string) => `${node}${delimiter}${process.env['PATH']}`;

/** Runs a program as from a new terminal: with the user's registry, but not inside `npm test`. */
export async function run(cwd: string, [program, ...args]: string[], variables = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
  const env = { ...Object.fromEntries(inherited), ...variables };
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}${error.stdout}`, { cause: error });
  }
}

export async function cloneInto(folder: string) {
  await run(folder, ['git', 'clone', '--quiet', repositoryRoot, 'checkout']);
  return join(folder, 'checkout');
}
