// Turns a built clone into the package that an install from Git gets. It overwrites the build.
import { cp, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { build } from 'esbuild';
import { readManifest, ROOT } from './workspace.ts';

/** Bundled CommonJS still asks for Node's own modules with `require`. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

const { bin, dependencies } = readManifest(ROOT);
const commands = Object.entries(bin).map(([name, main]) => ({ in: main, out: `commands/${name}` }));

// The sources look for the workers and the page in `../../dist`, so all code lies two folders deep.
await build({
  absWorkingDir: ROOT,
  entryPoints: [
    ...commands,
    { in: 'packages/media-transform/dist/heif/worker.js', out: 'heif/worker' },
    { in: 'packages/media-transform/dist/still/lossless-worker.js', out: 'still/lossless-worker' },
    { in: 'packages/media-library/dist/upload/document-worker.js', out: 'upload/document-worker' },
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  // What is imported late, such as the AWS SDK, stays unread until then.
  splitting: true,
  platform: 'node',
  format: 'esm',
  keepNames: true,
  // Native code, WebAssembly that is read from beside its loader, and the LGPL decoder.
  external: Object.keys(dependencies),
  banner: { js: REQUIRE },
  logLevel: 'warning',
});
await cp(join(ROOT, 'packages/media-web/dist/web'), join(ROOT, 'dist/web'), { recursive: true });

// npm has read `bin` already, and in a checkout those paths must stay the current build.
for (const command of commands) {
  const bundle = posix.relative(posix.dirname(command.in), `dist/${command.out}.js`);
  await writeFile(join(ROOT, command.in), `#!/usr/bin/env node\nimport '${bundle}';\n`);
}
