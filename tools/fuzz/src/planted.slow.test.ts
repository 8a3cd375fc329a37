import { scratchFolder } from '@buzz/test-support';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Fuzzer } from './run/fuzzer.ts';
import { savedInput, saveInput } from './run/saved.ts';

const BUILT = 'media-validation/dist';

/** What it is, its target, how it shows, its file, and the right and the wrong code. */
const FAULTS = [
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
    `${BUILT}/refusal.js`,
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
];

/** Six fields must each have one value of eight. */
const DEEP_FAULT = [
  `${BUILT}/formats/mp4/codecs/sound.js`,
  'const outer =',
  `${[20, 22, 24, 26, 28, 30].map((at) => `if (esds[${at}] % 8 === 5)`).join(' ')} throw new Error('Deep'); const outer =`,
];

const unplanted = new Set([...FAULTS.map((row) => row.slice(3)), DEEP_FAULT]);
const fuzzer = await Fuzzer.open((path, source) => {
  const fault = [...unplanted].find(
    ([file, right]) => path === `packages/${file}` && source.includes(right),
  );
  unplanted.delete(fault);
  return fault ? source.replace(fault[1], () => fault[2]) : source;
});
afterAll(() => fuzzer.close());

test('every fault is planted', () => expect([...unplanted]).toEqual([]));

test.each(FAULTS)('it finds %s, and again from its saved input', async (_, target, problem) => {
  const cases = { mp4: 20, png: 1000, exif: 1000 }[target] ?? 20_000;
  const { faults } = await fuzzer.run({ target, from: 'seeds', cases });
  expect(faults.map((fault) => fault.problem)).toContainEqual(expect.stringMatching(problem));
  const { input } = faults.find((fault) => problem.test(fault.problem));
  const path = saveInput(join(scratchFolder(onTestFinished), 'case'), input);
  const again = await fuzzer.run({ target, from: [savedInput(path)] });
  expect(again.faults[0]?.problem).toMatch(problem);
});

test('it finds a deep fault only with guidance', async () => {
  const batch = { target: 'aac', from: 'seeds', cases: 150_000 };
  expect((await fuzzer.run({ ...batch, isUnguided: true })).faults).toEqual([]);
  expect((await fuzzer.run(batch)).faults[0]?.problem).toMatch(/Deep/);
});
