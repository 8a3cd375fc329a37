// Bundles the page into dist/web, with the licences that ask to go with every copy of their code.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeNotices } from '@buzz/notices';
import { build } from 'esbuild';
import { OLDEST_BROWSERS } from './browsers.ts';

const workers = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.worker.ts'))
  .map((path) => ({ in: join('src', path), out: basename(path, '.worker.ts') }));

rmSync('dist/web', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [
    'src/index.html',
    'src/icon.svg',
    'src/main.tsx',
    { in: 'src/styles/index.css', out: 'style' },
    ...workers,
  ],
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
});

writeNotices(metafile, 'dist/web', 'This page');
