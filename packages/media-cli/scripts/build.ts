// Bundles the command. Node takes longer to load its 130 modules one by one than to clean a photo.
import { writeNotices } from '@buzz/notices';
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  version: string;
  dependencies: Record<string, string>;
};

rmSync('dist/chunks', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  // What is imported late stays unread until then.
  splitting: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  // The codecs are native code, workers and LGPL libraries, and the proxy agent is seldom needed.
  external: Object.keys(dependencies),
  define: { VERSION: JSON.stringify(version) },
  // Bundled CommonJS asks for Node's own modules with `require`.
  banner: { js: 'const require = process.getBuiltinModule;' },
  metafile: true,
  logLevel: 'warning',
});
writeNotices(metafile, 'dist', 'This command');
