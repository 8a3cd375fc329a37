import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Fuzzer } from './run/fuzzer.ts';
import { savedInput } from './run/saved.ts';
import { SEED_FOLDER } from './seeds.ts';

const fuzzer = await Fuzzer.open();
afterAll(() => fuzzer.close());

test('a seed always gives the same cases', async () => {
  const run = (seed) =>
    fuzzer.run({ target: 'sei', from: 'seeds', seed, cases: 2000, givesCorpus: true });
  const first = await run(1);
  expect(await run(1)).toEqual(first);
  expect((await run(2)).corpus).not.toEqual(first.corpus);
});

test('the minimised corpus reaches every branch that its run did', async () => {
  const batch = { target: 'h264', givesCorpus: true };
  const grown = await fuzzer.run({ ...batch, from: 'seeds', cases: 5000 });
  const from = grown.corpus.map((text) => Buffer.from(text, 'latin1'));
  const replayed = await fuzzer.run({ ...batch, from });
  expect(new Set(replayed.branches)).toEqual(new Set(grown.branches));
  expect(from.length).toBeLessThan(grown.branches.length);
});

test.each([
  ['reference-to-page.bin', 'pdf', 'cleaned'],
  ['nested-relationship.bin', 'office', 'malformed_file'],
  ['relationship-without-id.bin', 'office', 'malformed_file'],
  ['tag-within-tag.bin', 'svg', 'malformed_file'],
  ['many-colons.json', 'settings', 'refused'],
])('%s is no fault', async (name, target, outcome) => {
  const from = [savedInput(join(SEED_FOLDER, `../faults/${name}`))];
  expect(await fuzzer.run({ target, from })).toMatchObject({
    faults: [],
    outcomes: { [outcome]: 1 },
  });
});
