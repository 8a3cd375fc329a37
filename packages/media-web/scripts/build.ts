// Bundles the page into dist/web, with the licences that ask to go with every copy of their code.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeNotices } from '@buzz/notices';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { build as buildInGroups } from 'rolldown';
import { OLDEST_BROWSERS } from './browsers.ts';

const workers = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('.worker.ts'),
);

/** One file with all that a JPEG needs. */
const FOR_A_PHOTO = { name: 'cleaning', test: /(?:prepare|(?:images|jpeg)[/\\]clean)\.js$/ };

/** The page cleans in its worker, so it never makes the imports that load a cleaner on demand. */
const withoutCleaners: Plugin = {
  name: 'without-cleaners',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer }) => {
      const isCleaner = path === './prepare.js' || /media-validation[/\\]dist/.test(importer);
      return kind === 'dynamic-import' && isCleaner ? { external: true } : undefined;
    });
  },
};

const options = {
  entryNames: '[name]',
  outdir: 'dist/web',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: Object.entries(OLDEST_BROWSERS).map(([browser, version]) => browser + version),
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

rmSync(options.outdir, { recursive: true, force: true });
// In one build, esbuild would have the page load each module that a worker needs of a shared package.
const page = await build({
  ...options,
  entryPoints: [
    'src/index.html',
    'src/icon.svg',
    'src/main.tsx',
    { in: 'src/styles/index.css', out: 'style' },
  ],
  plugins: [withoutCleaners],
});
const modules = Object.values(page.metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));

// esbuild would cut the cleaner into forty files, and each new worker asks the server about each.
for (const worker of workers) {
  const { output } = await buildInGroups({
    input: { [basename(worker, '.worker.ts')]: join('src', worker) },
    preserveEntrySignatures: false,
    transform: { target: options.target },
    checks: { ineffectiveDynamicImport: false },
    output: { dir: options.outdir, minify: true, codeSplitting: { groups: [FOR_A_PHOTO] } },
  });
  modules.push(...output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])));
}
writeNotices(modules, options.outdir, 'This page');
