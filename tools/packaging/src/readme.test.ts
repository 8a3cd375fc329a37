import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TestProcess } from '@buzz/test-support';
import { afterAll, expect, test } from 'vitest';
import { examplesIn, expectPrinted } from '../test/readme.ts';
import { PUBLISHED, ROOT } from './workspace.ts';

const relay = new TestProcess(process.execPath, [join(ROOT, 'services/pair-relay/dist/main.js')], {
  env: { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' },
});
afterAll(() => relay.stop());

test('every library has an example', () => {
  const libraries = PUBLISHED.filter((folder) => existsSync(join(ROOT, folder, 'src/index.ts')));
  expect(libraries).toContain('packages/pairing-core');
  expect(libraries.filter((folder) => examplesIn(folder).length === 0)).toEqual([]);
});

test.for(PUBLISHED.flatMap(examplesIn))('$folder prints what its README says', async (example) => {
  const [, relayUrl] = await relay.waitFor(/"url":"([^"]+)"/);
  await expectPrinted(example, { root: ROOT, node: dirname(process.execPath), relayUrl });
});
