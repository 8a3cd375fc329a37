// Writes `dist/main.js` of the package in the current folder. Node takes longer to load a command's
// modules one by one than to start. esbuild cannot be told which modules belong in one chunk.
import { writeNotices } from '@buzz/notices';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, posix, relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Plugin } from 'rolldown';

const { values } = parseArgs({
  options: {
    // Also bundles what is imported late, apart from the package's `dependencies`.
    whole: { type: 'boolean' },
    // `name=pattern`: one chunk for the modules whose paths match, and for all that they import.
    chunk: { type: 'string', multiple: true, default: [] },
  },
});

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  version: string;
  dependencies: Record<string, string>;
};

/** What is imported late stays in the files that `tsc` wrote, which have their own copy of any class. */
const onlyTheStart: Plugin = {
  name: 'only-the-start',
  resolveId(path, importer = '', { kind }) {
    if (kind !== 'dynamic-import') return null;
    const source = relative('src', resolve(dirname(importer), path)).replaceAll(sep, posix.sep);
    return { id: `./${source.replace(/\.ts$/, '.js')}`, external: 'absolute' };
  },
};

const SPAWN_LATE = '\0spawn-late';

/** commander loads `node:child_process`, a tenth of Node's own start, for a feature that we do not use. */
const spawningLate: Plugin = {
  name: 'spawning-late',
  resolveId: (path, importer = '') =>
    path === 'node:child_process' && /[/\\]commander[/\\]/.test(importer) ? SPAWN_LATE : null,
  load: (id) =>
    id === SPAWN_LATE
      ? `exports.spawn = (...all) => process.getBuiltinModule('node:child_process').spawn(...all);`
      : null,
};

const groups = values.chunk.map((text) => {
  const [name = '', pattern = ''] = text.split('=');
  return { name, test: (path: string) => RegExp(pattern).test(path.replaceAll(sep, posix.sep)) };
});

for (const old of ['dist/chunks', 'dist/main.js.map'])
  rmSync(old, { recursive: true, force: true });
const { output } = await build({
  input: 'src/main.ts',
  platform: 'node',
  external: values.whole ? Object.keys(dependencies) : [],
  plugins: [spawningLate, !values.whole && onlyTheStart],
  preserveEntrySignatures: false,
  transform: { define: { VERSION: JSON.stringify(version) } },
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: 'dist',
    chunkFileNames: 'chunks/[name]-[hash].js',
    codeSplitting: { groups },
    minify: true,
    // Bundled CommonJS asks for Node's own modules with `require`.
    polyfillRequire: false,
    postBanner: 'const require = process.getBuiltinModule;',
  },
});
const modules = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
writeNotices(modules, 'dist', 'This command');
