import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Column, HashTable } from './hash-table.ts';

test.each([
  ['true hashes', (n) => createHash('sha256').update(String(n)).digest('hex')],
  ['counters at the end', (n) => n.toString(16).padStart(64, '0')],
  ['counters at the start', (n) => n.toString(16).padEnd(64, 'f')],
])('%s get the rows and sums that a Map gives them, as the table grows', (_, hashOf) => {
  const [table, sums, expected] = [new HashTable(), new Column(), new Map()];
  for (let n = 0; n < 15_000; n += 1) {
    const hash = hashOf((n * n) % 9973);
    sums.add(table.rowOf(hash), n * 2 ** 20);
    expected.set(hash, (expected.get(hash) ?? 0) + n * 2 ** 20);
  }
  expect(Array.from({ length: table.size }, (__, row) => sums.at(row))).toEqual([
    ...expected.values(),
  ]);
});
