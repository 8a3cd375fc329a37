import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { releaseUnusedMemory } from './system.ts';

vi.mock('node:vm');

const MIB = 1024 * 1024;

test('garbage is collected only when the next pictures need its room', async () => {
  const collect = vi.fn();
  vi.mocked(runInNewContext).mockReturnValue(collect);
  vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(500 * MIB);
  await releaseUnusedMemory({ neededBytes: 200 * MIB, budgetBytes: 512 * MIB });
  expect(collect).not.toHaveBeenCalled();
  await releaseUnusedMemory({ neededBytes: 450 * MIB, budgetBytes: 512 * MIB });
  expect(collect).toHaveBeenCalledOnce();
});
