import { cpSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@buzz/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../test/programs.ts';
import { PUBLISHED, readManifest, ROOT } from './workspace.ts';

function folderWith(...files: string[]) {
  const folder = scratchFolder(onTestFinished);
  for (const file of files) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}

test("outside an install from Git it does nothing, and needs no file that an image's build lacks", async () => {
  const folder = folderWith('package.json');
  await run(folder, ['npm', 'run', 'prepare']);
  expect(readdirSync(folder)).toEqual(['package.json']);
});

test('a global install that npm would leave broken is refused, with the remedy', async () => {
  const folder = folderWith('tools/packaging/prepare.js', 'tools/packaging/package.json');
  const preparing = run(folder, ['node', 'tools/packaging/prepare.js'], {
    npm_config_global: 'true',
  });
  await expect(preparing).rejects.toThrow('add --install-links');
});

// npm reads the root's manifest, so its ranges cannot come from the catalog.
test.for(Object.keys(readManifest(ROOT).dependencies))(
  'the bundle is given the %s that the packages are tested with',
  (name) => {
    const versionFor = (folder: string) => realpathSync(join(ROOT, folder, 'node_modules', name));
    const users = PUBLISHED.filter(
      (folder) => name in readManifest(join(ROOT, folder)).dependencies,
    );
    expect([...new Set(users.map(versionFor))]).toEqual([versionFor('.')]);
  },
);
