import { scratchFolder } from '@buzz/test-support';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { violationsIn } from './check.ts';

const anyVersionOf = (names) => Object.fromEntries(names.map((each) => [each, '*']));

async function check(name, source, dependencies, devDependencies = []) {
  const folder = scratchFolder(onTestFinished);
  const files = {
    'package.json': JSON.stringify({
      name: `@buzz/${name}`,
      dependencies: anyVersionOf(dependencies),
      devDependencies: anyVersionOf(devDependencies),
    }),
    'src/index.ts': source,
    'src/index.test.ts': "import 'vitest';",
    'node_modules/reads-files/index.js': "import 'node:fs';",
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return (await violationsIn(folder)).join('\n');
}

test('a service may import a library of its half, and Node', async () => {
  const source = "import 'node:fs';\nexport * from '@buzz/media-library/disk';";
  expect(await check('media-server', source, ['@buzz/media-library'])).toBe('');
});

test.each([
  [
    'bucket-index',
    "import type { Store } from '@buzz/media-library';",
    ['@buzz/media-library'],
    'is not pure',
  ],
  [
    'media-library',
    "await import('@buzz/media-server');",
    ['@buzz/media-server'],
    'a command or a service',
  ],
  ['media-server', "import '@buzz/pairing-qr';", ['@buzz/pairing-qr'], 'the pairing half'],
  [
    'media-server',
    "import '@buzz/test-support';",
    ['@buzz/test-support'],
    'not a published package',
  ],
  ['media-server', "import 'hono';", [], 'without declaring it'],
  ['media-server', "createRequire(import.meta.url)('hono/ws');", [], 'without declaring it'],
  ['media-server', '', ['hono'], 'without importing it'],
  ['pairing-client', "import 'node:net';", [], 'does not bundle for browsers'],
  ['pairing-core', "import 'reads-files';", ['reads-files'], 'does not bundle for browsers'],
  ['newcomer', '', [], 'no place in the import rules'],
])('%s with %j is caught', async (name, source, dependencies, violation) => {
  expect(await check(name, source, dependencies)).toContain(violation);
});

const typesOf = (...names) => names.map((name) => `export type * from '${name}';`).join('\n');

test('a page may import what runs in browsers, from both halves', async () => {
  const devDependencies = ['@buzz/blossom-auth', '@buzz/pairing-client'];
  expect(await check('media-web', typesOf(...devDependencies), [], devDependencies)).toBe('');
});

test.each([
  [typesOf('@buzz/media-library'), ['@buzz/media-library'], 'does not run in browsers'],
  [typesOf('@buzz/pairing-cli'), ['@buzz/pairing-cli'], 'does not run in browsers'],
  [typesOf('@buzz/test-support'), ['@buzz/test-support'], 'not a published package'],
  [typesOf('preact'), [], 'without declaring it'],
  ["import 'reads-files';", ['reads-files'], 'does not bundle for browsers'],
])('a page with %j is caught', async (source, devDependencies, violation) => {
  expect(await check('media-web', source, [], devDependencies)).toContain(violation);
});
