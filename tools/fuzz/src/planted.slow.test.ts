import { repositoryRoot, scratchFolder } from '@buzz/test-support';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Fuzzer } from './run/fuzzer.ts';
import { SEED_FOLDER } from './seeds.ts';

const DIST = join(repositoryRoot, 'tools/fuzz/dist');

/** The fuzzer's thread, built with one line of a real parser changed. */
async function fuzzerWith(file, right, wrong) {
  const path = join(repositoryRoot, 'packages', file);
  const source = readFileSync(path, 'utf8');
  expect(source).toContain(right);
  const outfile = join(scratchFolder(onTestFinished), 'worker.mjs');
  const plant = (bundler) => {
    bundler.onLoad({ filter: /\.js$/ }, (loaded) =>
      loaded.path === path ? { contents: source.replace(right, wrong) } : undefined,
    );
    bundler.onResolve({ filter: /^@buzz\/test-support$/ }, () => ({
      path: join(repositoryRoot, 'tools/test-support/dist/index.js'),
      external: true,
    }));
  };
  await build({
    entryPoints: [join(DIST, 'run/worker.js')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    define: { 'import.meta.dirname': JSON.stringify(SEED_FOLDER) },
    plugins: [{ name: 'plant', setup: plant }],
  });
  const fuzzer = new Fuzzer(outfile);
  onTestFinished(() => fuzzer.close());
  return fuzzer;
}

const BUILT = 'media-validation/dist';

test.each([
  [
    'a read past the end',
    'exif',
    /TypeError/,
    `${BUILT}/metadata/tiff-directory.js`,
    'TYPE_BYTES[type] ?? 0',
    'TYPE_BYTES[type].valueOf()',
  ],
  [
    'an endless loop',
    'flac',
    /Hang/,
    `${BUILT}/formats/flac/frames.js`,
    '=== 0 && !this.isSpent',
    '=== 0',
  ],
  [
    'a trusted count',
    'icc',
    /Blow-up|Hang|memory/,
    `${BUILT}/metadata/icc.js`,
    'const count = u32be(tag, 8);',
    'const count = u32be(tag, 8); Array.from({ length: count / 2 ** 20 }, () => new Uint8Array(2 ** 20).fill(1));',
  ],
  [
    'an unescaped name',
    'png',
    /regular expression/,
    'media-validation/dist/refusal.js',
    '${printable(problem)}',
    '${problem}',
  ],
  [
    'a cleaner that keeps changing a file',
    'mp4',
    /twice differs/,
    `${BUILT}/formats/mp4/write/header.js`,
    'u32be(fields, 52)',
    'u32be(fields, 52) + 1',
  ],
  [
    'a key with a tail',
    'key',
    /deep-equal/,
    'bucket-index/dist/layout.js',
    "join('')}$`",
    "join('')}`",
  ],
])('it finds %s, and finds it again by its number', async (_, target, problem, ...fault) => {
  const fuzzer = await fuzzerWith(...fault);
  const count = target === 'mp4' ? 20 : 1500;
  const [found] = (await fuzzer.run({ target, seed: 1, from: 0, count })).faults;
  expect(found?.problem).toMatch(problem);
  const again = await fuzzer.run({ target, seed: 1, from: found.index, count: 1 });
  expect(again.faults[0]?.problem).toMatch(problem);
});
