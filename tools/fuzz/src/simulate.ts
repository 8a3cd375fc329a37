// Runs the library's crash simulation as one bundle, which takes less than half the time that it does in Vitest.
import { repositoryRoot } from '@buzz/test-support';
import { build } from 'esbuild';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const LIBRARY = join(repositoryRoot, 'packages/media-library');
const TRANSFORM = join(repositoryRoot, 'packages/media-transform/dist/index.js');
/** Where it finds the library's dependencies. */
const bundle = join(LIBRARY, `node_modules/.cache/simulation-${process.pid}.mjs`);

await build({
  absWorkingDir: LIBRARY,
  entryPoints: ['test/simulation/main.ts'],
  outfile: bundle,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  alias: { '@buzz/media-transform': './test/simulation/transform.ts' },
  external: [TRANSFORM],
});
process.on('exit', () => rmSync(bundle));
await import(pathToFileURL(bundle).href);
