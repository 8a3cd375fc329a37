// Bundles the page into dist/web, with the licences that ask to go with every copy of their code.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import * as z from 'zod';
import { OLDEST_BROWSERS } from './browsers.ts';

const LIBRARY_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:(?:un)?licen[cs]e|notice)/i;

const manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  homepage: z.string().optional(),
});

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, homepage } = manifest.parse(JSON.parse(read('package.json')));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const heading = `== ${name} ${version}, ${license} ==\n${homepage ?? ''}`.trim();
  return [heading, ...texts.map(read)].join('\n\n');
}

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

const libraries = Object.values(metafile.outputs)
  .flatMap(({ inputs }) => Object.keys(inputs))
  .flatMap((path) => LIBRARY_FOLDER.exec(path)?.[0] ?? []);
const notices = [...new Set(libraries)].map(noticeOf).sort();
const opening = 'This page is under the Apache License 2.0. It holds code from these libraries.';
// With "licence" in a file's name, pnpm would leave the project's own out of the package.
writeFileSync('dist/web/notices.txt', `${[opening, ...notices].join('\n\n\n')}\n`);
