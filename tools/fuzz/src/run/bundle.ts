import { repositoryRoot } from '@buzz/test-support';
import { build, type PluginBuild } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SEED_FOLDER } from '../seeds.ts';
import { MAX_BRANCHES } from './counters.ts';
import { instrument, type Instrumented } from './instrument.ts';

export interface ParserFile extends Omit<Instrumented, 'code'> {
  /** From the repository's root. */
  path: string;
  firstBranch: number;
}

/** Changes a file before it is instrumented. Tests plant faults with it. */
export type Edit = (path: string, source: string) => string;

/** A thread can run only built files. */
const DIST = join(repositoryRoot, 'tools/fuzz/dist');
const OURS = /^(?:packages|services)\/[\w-]+\/dist\/.*\.js$/;
/** Larger files hold embedded binaries. */
const MAX_SOURCE_LENGTH = 100_000;

/**
 * Writes the fuzzer's thread as one file, with counters in all our own code. In a bundle a dynamic
 * import costs next to nothing, and a run is safe from a build beside it.
 */
export async function bundleWorker(outfile: string, edit?: Edit): Promise<ParserFile[]> {
  const files: ParserFile[] = [];
  let branches = 0;

  function setup(bundler: PluginBuild): void {
    bundler.onLoad({ filter: /\/dist\/.*\.js$/ }, (loaded) => {
      const path = relative(repositoryRoot, loaded.path);
      if (!OURS.test(path)) return undefined;
      const source = readFileSync(loaded.path, 'utf8');
      if (source.length > MAX_SOURCE_LENGTH) return undefined;
      const counters = join(DIST, 'run/counters.js');
      const { code, ...file } = instrument(edit?.(path, source) ?? source, branches, counters);
      files.push({ ...file, path, firstBranch: branches });
      branches += file.lines.length;
      return { contents: code };
    });
    // These find files from their own place.
    bundler.onResolve({ filter: /^(?:@buzz\/test-support(?:\/.*)?|sharp)$/ }, ({ path }) => ({
      path: import.meta.resolve(path),
      external: true,
      sideEffects: false,
    }));
  }

  await build({
    entryPoints: [join(DIST, 'run/worker.js')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    logLevel: 'error',
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    define: { 'import.meta.dirname': JSON.stringify(SEED_FOLDER) },
    plugins: [{ name: 'instrument', setup }],
  });
  if (branches > MAX_BRANCHES) throw new Error('There are more branches than counters.');
  // Files are loaded in any order, and a seed must always give the same cases.
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}
