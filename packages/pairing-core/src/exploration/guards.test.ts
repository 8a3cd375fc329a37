import { expect, it } from 'vitest';
import { NOT_EXPLORED, REMOVALS } from '../../test/exploration/guards.ts';
import { mutate, readSource } from '../../test/exploration/load.ts';

// guards.slow.test.ts explores each removal. These keep its list true to the source.

const removals = Object.values(REMOVALS).flat();

it('finds the text of every removal exactly once', () => {
  for (const removal of removals) expect(mutate(removal)).not.toBe(readSource(removal.file));
  expect(() => mutate({ file: 'target.ts', find: 'gone', replacement: '' })).toThrow('has 0 of');
});

it('has a removal for every `if` in the sessions, but for those that it names', () => {
  const untouched = ['source.ts', 'target.ts', 'transfer.ts', 'session.ts', 'inbound.ts'].flatMap(
    (file) =>
      readSource(file)
        .split('\n')
        .map((line) => line.trim())
        .filter((line) => line.includes('if ('))
        .filter((line) => !removals.some((cut) => cut.file === file && line.includes(cut.find))),
  );
  expect(untouched).toEqual(NOT_EXPLORED);
});
