import { expect, it, onTestFinished, vi } from 'vitest';
import { LastLine } from './last-line.ts';

function shown(screen: { isTTY: boolean; columns: number }, seconds: number) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const write = vi.fn((_text: string) => true);
  const line = new LastLine({ ...screen, write }, 'Same? ', Date.now() + 61_000);
  vi.advanceTimersByTime(seconds * 1000);
  line.stop();
  expect(vi.getTimerCount()).toBe(0);
  return write.mock.calls.flat();
}

it('counts down to zero on a terminal, and leaves the cursor where the user types', () => {
  const writes = shown({ isTTY: true, columns: 80 }, 70);
  expect([writes[0], writes[4], writes.at(-1)]).toEqual([
    '[1:01] Same? ',
    '\u001B7\r[0:59] \u001B8',
    '\u001B7\r[0:00] \u001B8',
  ]);
});

it.each([
  { isTTY: false, columns: 80 },
  { isTTY: true, columns: 10 },
])('is plain text on %j', (screen) => {
  expect(shown(screen, 5)).toEqual(['Same? ']);
});
