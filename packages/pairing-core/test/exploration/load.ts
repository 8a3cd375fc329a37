import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import type * as core from '../../src/index.ts';
import { requireMemoised } from './memoised-crypto.ts';

export type Core = typeof core;

export interface Mutation {
  readonly file: string;
  readonly find: string;
  readonly replacement: string;
}

const SOURCE_FOLDER = join(import.meta.dirname, '../../src');

export const readSource = (file: string) => readFileSync(join(SOURCE_FOLDER, file), 'utf8');

export function mutate({ file, find, replacement }: Mutation): string {
  const parts = readSource(file).split(find);
  if (parts.length !== 2) throw new Error(`${file} has ${parts.length - 1} of: ${find}`);
  return parts.join(replacement);
}

/**
 * The real source, compiled afresh. Its `#private` names become ordinary ones, so that a session
 * can be copied and compared whole, and no hidden field can make two different states look alike.
 */
export async function loadCore(mutation?: Mutation): Promise<Core> {
  const mutated = new Map(mutation && [[join(SOURCE_FOLDER, mutation.file), mutate(mutation)]]);
  const expose = ({ path }: { path: string }) => ({
    loader: 'ts' as const,
    contents: (mutated.get(path) ?? readFileSync(path, 'utf8')).replaceAll(
      /(?<=[\s.])#(\w+)/g,
      `$1_${basename(path, '.ts').replaceAll('-', '_')}`,
    ),
  });
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE_FOLDER, 'index.ts')],
    bundle: true,
    packages: 'external',
    format: 'cjs',
    write: false,
    logLevel: 'silent',
    plugins: [{ name: 'expose', setup: (plugin) => plugin.onLoad({ filter: /\.ts$/ }, expose) }],
  });
  const module = { exports: {} };
  compileFunction(outputFiles[0].text, ['module', 'require'])(module, requireMemoised);
  return module.exports as Core;
}
