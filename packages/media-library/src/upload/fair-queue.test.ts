import fc from 'fast-check';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

const MIB = 2 ** 20;
const LIMITS = { budgetBytes: 512 * MIB, atOnce: 3, largeAtOnce: 2 };

/** Jobs that run until they are told to end. */
function jobsOn(queue = new FairQueue(LIMITS)) {
  const running = new Map();
  return {
    add: (name, mib, signal) =>
      queue.run(
        { key: name[0], memoryBytes: mib * MIB, signal },
        () => new Promise((resolve) => running.set(name, resolve)),
      ),
    after: async (name) => {
      running.get(name)?.();
      running.delete(name);
      await turn();
      return [...running.keys()];
    },
  };
}

test("small work does not wait behind large, and a key's large work only for one turn of another's", async () => {
  const { add, after } = jobsOn();
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1']) void add(name, 300);
  void add('c1', 1);
  expect(await after()).toEqual(['a1', 'c1']);
  expect(await after('a1')).toEqual(['c1', 'b1']);
  expect(await after('b1')).toEqual(['c1', 'a2']);
});

test("one key's conversions leave places for others", async () => {
  const { add, after } = jobsOn(new FairQueue({ ...LIMITS, atOncePerKey: 1 }));
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1']) void add(name, 100);
  expect(await after()).toEqual(['a1', 'b1']);
  expect(await after('b1')).toEqual(['a1']);
});

test('a job that gives up its place never runs', async () => {
  const { add, after } = jobsOn();
  const leaving = new AbortController();
  void add('a1', 900);
  const given = add('b1', 900, leaving.signal);
  leaving.abort('left');
  await expect(given).rejects.toBe('left');
  expect(await after('a1')).toEqual([]);
});

test('every job runs, within the budget, whichever of them fail', async () => {
  const job = fc.record({
    key: fc.constantFrom('a', 'b', 'c'),
    memoryBytes: fc.constantFrom(1, 100, 300, 900).map((mib) => mib * MIB),
    turns: fc.nat(3),
    fails: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(job, { maxLength: 20 }), async (jobs) => {
      const [queue, running, crowding] = [new FairQueue(LIMITS), new Set(), []];
      const work = async (one) => {
        const large = [...running.add(one)].filter(({ memoryBytes }) => memoryBytes > MIB);
        const held = large.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0);
        crowding.push(
          running.size <= 3 && large.length <= 2 && (large.length < 2 || held <= 512 * MIB),
        );
        for (let left = one.turns; left > 0; left -= 1) await turn();
        running.delete(one);
        if (one.fails) throw new Error('failed');
      };
      await Promise.allSettled(jobs.map((one) => queue.run(one, () => work(one))));
      expect(crowding).toEqual(jobs.map(() => true));
    }),
  );
});
