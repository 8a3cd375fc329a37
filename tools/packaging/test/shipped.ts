import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';

/** `from 'x'`, `import('x')` and `createRequire(...)('x')`, as `tsc` or the minifier writes them. */
const PACKAGE_IMPORT =
  /(?:\bfrom ['"]|\}from"|\bimport\(['"`]|\.url\)\(['"])((?:@[\w.-]+\/)?\w[\w.:-]*)['"`/]/g;

/** What an installed package holds, apart from its dependencies. */
export function shippedIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (file) => !file.startsWith('node_modules'),
  );
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');

  const imports = files
    .filter((file) => /^dist\/(?!web\/).*\.(js|d\.ts)$/.test(file))
    .flatMap((file) => [...read(file).matchAll(PACKAGE_IMPORT)].map(([, name]) => name))
    .filter((name) => !isBuiltin(name));
  const missingSources = files
    .filter((file) => file.endsWith('.map'))
    .flatMap((map) => JSON.parse(read(map)).sources.map((source) => join(dirname(map), source)))
    .filter((source) => !existsSync(join(folder, source)));

  return { files, read, imports: new Set(imports), missingSources };
}
