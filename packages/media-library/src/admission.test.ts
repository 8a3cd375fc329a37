import fc from 'fast-check';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Admission } from './index.ts';

const LIMITS = { perMinutePerKey: 1000, concurrent: 3, concurrentPerKey: 2 };
const forever = () => new Promise(() => {});

test('every upload of a burst runs, within both limits, whichever of them fail', async () => {
  const uploads = fc.array(
    fc.record({ key: fc.constantFrom('a', 'b', 'c'), turns: fc.nat(3), fails: fc.boolean() }),
    { maxLength: 30 },
  );
  await fc.assert(
    fc.asyncProperty(uploads, async (burst) => {
      const admission = new Admission(LIMITS);
      const running = [];
      const crowding = [];
      const work = async ({ key, turns, fails }) => {
        running.push(key);
        crowding.push(running.length <= 3 && running.filter((each) => each === key).length <= 2);
        for (let left = turns; left > 0; left -= 1) await turn();
        running.splice(running.indexOf(key), 1);
        if (fails) throw new Error('failed');
      };
      await Promise.allSettled(
        burst.map((upload) => admission.run(upload.key, () => work(upload))),
      );
      expect(crowding).toEqual(burst.map(() => true));
    }),
  );
});

test("one key's full queue turns away only that key, until a waiter leaves", async () => {
  const admission = new Admission(LIMITS);
  for (let count = 0; count < 2 + 127; count += 1) void admission.run('a', forever);
  const leaving = new AbortController();
  const last = admission.run('a', forever, leaving.signal);

  await expect(admission.run('a', forever)).rejects.toMatchObject({
    code: 'queue_full',
    retryAfterSecs: 5,
  });
  expect(await admission.run('b', async () => 'ran')).toBe('ran');
  leaving.abort();
  await expect(last).rejects.toMatchObject({ name: 'AbortError' });
  expect(() => admission.check('a')).not.toThrow();
});

test('the queue is bounded however many keys there are', () => {
  const admission = new Admission(LIMITS);
  for (let key = 0; key < 3 + 512; key += 1) void admission.run(String(key), forever);
  expect(() => admission.check('new')).toThrow('Too many uploads are waiting');
});

test('each key has its rate, and is told when its minute ends', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const admission = new Admission({ ...LIMITS, perMinutePerKey: 2 });
  const upload = (key) => admission.run(key, async () => 'ran');
  admission.check('a');
  await upload('a');
  await upload('a');
  clock.mockReturnValue(45_500);
  await expect(upload('a')).rejects.toMatchObject({ code: 'rate_limited', retryAfterSecs: 15 });
  expect(await upload('b')).toBe('ran');
  clock.mockReturnValue(60_000);
  expect(await upload('a')).toBe('ran');
});
