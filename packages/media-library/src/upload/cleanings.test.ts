import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Cleaning, CutOffConversions } from './cleanings.ts';
import { FairQueue } from './fair-queue.ts';

const RETRY_MS = 10_000;

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
});

/** Large conversions that run until they are ended. */
function conversions() {
  const queue = new FairQueue({
    budgetBytes: Infinity,
    atOnce: 3,
    largeAtOnce: 2,
    atOncePerKey: 1,
  });
  const cutOff = new CutOffConversions({ keepsCutConversionsMs: 300_000 }, (signal) =>
    queue.standingOf(signal),
  );
  const running = new Set();
  function begin(key, file) {
    const sent = { key, file, declaredSize: 1 };
    const cleaning = new Cleaning({ close: vi.fn() }, async ({ signal, beforeConversion }) => {
      await Promise.resolve();
      beforeConversion();
      return queue.run({ key, signal, memoryBytes: 2 ** 30 }, () => {
        running.add(file);
        return new Promise((_, reject) => signal.addEventListener('abort', reject)).finally(() =>
          running.delete(file),
        );
      });
    });
    async function cut() {
      await vi.advanceTimersByTimeAsync(0);
      await cleaning.resultFor({ signal: AbortSignal.abort() }).catch(() => undefined);
      await cutOff.keepOrClose(sent, cleaning);
    }
    return { sent, cleaning, cut };
  }
  const runningAfter = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => [...running]);
  return { cutOff, begin, runningAfter };
}

test('a cut conversion makes way for one of its key that was waiting already', async () => {
  const { begin, runningAfter } = conversions();
  const [first] = [begin('ann', 'a'), begin('ann', 'b')];
  await first.cut();
  expect(await runningAfter(RETRY_MS)).toEqual(['b']);
});

test('cut conversions go on until another key needs a place, and then one makes way', async () => {
  const { begin, runningAfter } = conversions();
  await begin('ann', 'a').cut();
  await begin('bob', 'b').cut();
  expect(await runningAfter(5 * RETRY_MS)).toEqual(['a', 'b']);
  begin('cat', 'c');
  expect(await runningAfter(5 * RETRY_MS)).toEqual(['b', 'c']);
});

test('a cut conversion that has not started never does', async () => {
  const { begin, runningAfter } = conversions();
  const first = begin('ann', 'a');
  await begin('ann', 'b').cut();
  await first.cleaning.close();
  expect(await runningAfter(0)).toEqual([]);
});

test('a slow retry takes its conversion over, though another waits for the place', async () => {
  const { cutOff, begin, runningAfter } = conversions();
  const [first] = [begin('ann', 'a'), begin('ann', 'b')];
  await first.cut();
  await runningAfter(RETRY_MS - 1);
  await cutOff.whileArriving(first.sent, runningAfter(5 * RETRY_MS));
  expect(cutOff.take(first.sent)).toBe(first.cleaning);
  expect(await runningAfter(50 * RETRY_MS)).toEqual(['a']);
});
