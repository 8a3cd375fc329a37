import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { scratchFolder } from '@buzz/test-support';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { commandsIn, testCommands } from '../test/commands.ts';
import { cloneInto, INSTALL_TIMEOUT, NODES, run } from '../test/programs.ts';
import { installProject } from '../test/project.ts';
import { examplesIn, expectPrinted } from '../test/readme.ts';
import { shippedIn } from '../test/shipped.ts';
import { PUBLISHED, readManifest, ROOT } from './workspace.ts';

/** Installed only here, so that `npm start` does not fetch them. */
const JUDGES = ['publint@0.3.25', '@arethetypeswrong/cli@0.18.5', '@types/node@20'];
const WORKFLOW = {
  GITHUB_SERVER_URL: 'https://git.example',
  GITHUB_REPOSITORY: 'owner/name',
  GITHUB_SHA: 'commit',
};

const scratch = scratchFolder(afterAll);
const projectFor = (node: string) => join(scratch, `project-${NODES.indexOf(node)}`);
const tarballOf = (folder: string) => join(scratch, `${basename(folder)}.tgz`);
const judges = join(scratch, 'judges');

// A release, up to the upload: from a clone, as an old build may hold files whose source is gone.
beforeAll(async () => {
  const checkout = await cloneInto(scratch);
  await run(checkout, ['npm', 'run', 'build']);
  await run(checkout, ['npm', 'run', 'version-packages']);
  await run(checkout, ['npm', 'run', 'prerelease'], WORKFLOW);
  const pnpm = ['npm', 'run', 'pnpm', '--', '--filter=./packages/*', '--filter=./services/*'];
  await run(checkout, [...pnpm, 'pack', '--pack-destination', scratch]);
  for (const folder of PUBLISHED) {
    const { version } = JSON.parse(readFileSync(join(checkout, folder, 'package.json'), 'utf8'));
    cpSync(join(scratch, `buzz-${basename(folder)}-${version}.tgz`), tarballOf(folder));
  }
  await Promise.all([
    installProject(judges, NODES[0], JUDGES),
    ...NODES.map((node) => installProject(projectFor(node), node, PUBLISHED.map(tarballOf))),
  ]);
}, INSTALL_TIMEOUT);

describe.concurrent.for(PUBLISHED)('the tarball of %s', (folder) => {
  const { name, exports } = readManifest(join(ROOT, folder));
  const installed = join(projectFor(NODES[0]), 'node_modules', name);
  const judge = (program: string, ...flags: string[]) =>
    run(judges, [join(judges, 'node_modules/.bin', program), tarballOf(folder), ...flags]);

  test('passes publint', async () => {
    expect(await judge('publint', '--strict')).toContain('All good');
  });

  test('passes attw, with types for every export', async () => {
    const report = await judge(
      'attw',
      '--profile=esm-only',
      '--no-definitely-typed',
      '-f',
      'ascii',
    );
    expect(report).toMatch(/node16 \(from ESM\): 🟢/);
    for (const file of Object.values(exports)) {
      expect(existsSync(join(installed, file.replace(/js$/, 'd.ts')))).toBe(true);
    }
  });

  test('holds its licence and the sources that its maps name, and no tests', () => {
    const { files, read, missingSources } = shippedIn(installed);
    expect(read('LICENSE')).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
    expect(missingSources).toEqual([]);
    expect(files.filter((file) => /\.test\.|^test\/|tsbuildinfo/.test(file))).toEqual([]);
  });

  test('depends on what it imports, and on nothing else', () => {
    const declared = Object.keys(readManifest(installed).dependencies);
    expect(shippedIn(installed).imports).toEqual(new Set(declared));
  });

  test("has a README whose links lead to the repository's files", () => {
    const links = [
      ...shippedIn(installed)
        .read('README.md')
        .matchAll(/\]\(([^#)]+)/g),
    ];
    const paths = links
      .map(([, link]) => new URL(link))
      .filter(({ origin }) => origin === WORKFLOW.GITHUB_SERVER_URL)
      .map(({ pathname }) => pathname.replace('/owner/name/blob/commit/', ''));
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  });
});

describe.for(NODES)('installed together, and run by %s/node', (node) => {
  const root = projectFor(node);
  const commands = commandsIn(root, node);
  testCommands(commands);

  test.for(['.', ...PUBLISHED].flatMap(examplesIn))(
    '$folder prints what its README says',
    async (example) => {
      cpSync(join(ROOT, 'fixtures'), join(root, 'fixtures'), { recursive: true });
      mkdirSync(join(root, example.folder), { recursive: true });
      await expectPrinted(example, { root, node, relayUrl: await commands.startRelay() });
    },
  );
});

test("every library's types compile in a strict project that checks them", async () => {
  const project = projectFor(NODES[0]);
  const entries = PUBLISHED.map((folder) => readManifest(join(ROOT, folder)))
    .filter(({ exports }) => '.' in exports)
    .flatMap(({ name, exports }) => Object.keys(exports).map((path) => name + path.slice(1)));
  const source = entries.map((entry, index) => `export * as entry${index} from '${entry}';`);
  writeFileSync(join(project, 'uses.ts'), source.join('\n'));
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
  const types = ['--typeRoots', join(judges, 'node_modules/@types')];
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  expect(await run(project, [tsc, 'uses.ts', ...options, ...types])).toBe('');
});

test('@buzz/pairing-core alone brings in only what runs in a browser', async () => {
  const project = join(scratch, 'pairing-core-alone');
  // The registry would supply the second.
  await installProject(project, NODES[0], ['pairing-core', 'pairing-qr'].map(tarballOf));

  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  const names = Object.keys(packages).flatMap((path) =>
    path.split('node_modules/').slice(1).slice(-1),
  );
  expect(new Set(names.filter((name) => !/^@(noble|scure)\//.test(name)))).toEqual(
    new Set(['@buzz/pairing-core', '@buzz/pairing-qr', 'nostr-tools', 'qr', 'zod']),
  );

  // A browser bundle fails on any of Node's modules.
  const { outputFiles } = await build({
    stdin: { contents: "export * from '@buzz/pairing-core';", resolveDir: project },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const [{ contents }] = outputFiles;
  console.log(`pairing-core: ${contents.length} bytes, ${gzipSync(contents).length} gzipped`);
  expect(gzipSync(contents).length).toBeLessThan(60_000);
});
