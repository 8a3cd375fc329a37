// Turns a built clone into the package that an install from Git gets. It overwrites the build.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { readManifest, ROOT } from './workspace.ts';

/** Bundled CommonJS still asks for Node's own modules with `require`. */
const REQUIRE = `const require = (name) =>
  process.getBuiltinModule(name) ?? process.getBuiltinModule('node:module').createRequire(import.meta.url)(name);`;

const { bin, dependencies } = readManifest(ROOT);
// Each command's first file stays in its place, since npm has read `bin` already.
const commands = Object.values(bin).map((main) => ({
  in: main,
  out: main.slice(0, -'.js'.length),
}));

// The sources look for the workers and the page in `../../dist`, so all other code lies two folders deep.
await build({
  absWorkingDir: ROOT,
  entryPoints: [
    ...commands,
    { in: 'packages/media-transform/dist/heif/worker.js', out: 'dist/heif/worker' },
    {
      in: 'packages/media-transform/dist/still/lossless-worker.js',
      out: 'dist/still/lossless-worker',
    },
    {
      in: 'packages/media-library/dist/upload/document-worker.js',
      out: 'dist/upload/document-worker',
    },
  ],
  outdir: '.',
  allowOverwrite: true,
  chunkNames: 'dist/chunks/[name]-[hash]',
  bundle: true,
  // What is imported late, such as the AWS SDK, stays unread until then.
  splitting: true,
  platform: 'node',
  format: 'esm',
  keepNames: true,
  minifyWhitespace: true,
  // Native code, WebAssembly that is read from beside its loader, and the LGPL decoder.
  external: Object.keys(dependencies),
  banner: { js: REQUIRE },
  logLevel: 'warning',
});
await cp(join(ROOT, 'packages/media-web/dist/web'), join(ROOT, 'dist/web'), { recursive: true });
