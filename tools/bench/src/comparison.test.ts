import { expect, test } from 'vitest';
import { interleave, meetsTarget } from './comparison.ts';

test('rounds alternate, the first is discarded, and medians are compared', async () => {
  const order = [];
  const series = (name, values) => async () => values[(order.push(name) - 1) >> 1];
  const comparison = { work: 'work', baseline: 'baseline', unit: 'ms', target: 1.5 };
  const result = await interleave(
    comparison,
    series('ours', [99, 2, 30, 4]),
    series('theirs', [1, 2, 3, 1]),
    3,
  );
  expect(order.join(' ')).toBe('ours theirs theirs ours ours theirs theirs ours');
  expect(result).toMatchObject({ ours: 4, theirs: 2, spread: [1, 10] });
  expect([meetsTarget(result), meetsTarget({ ...result, unit: 'per second' })]).toEqual([
    false,
    true,
  ]);
});
