import { parentPort, workerData } from 'node:worker_threads';
import { Random } from '../random.ts';
import { TARGETS } from '../targets/index.ts';
import type { Batch, Tally } from './fuzzer.ts';

/** The index of the case under way, which the watchdog reads even while this thread is stuck. */
const progress = workerData as Int32Array;

async function run({ target: name, seed, from, count }: Batch): Promise<Tally> {
  const target = TARGETS[name];
  const tally: Tally = { outcomes: {}, faults: [] };
  const seen = new Set<string>();
  // Stack traces would take most of the time of a refusal. A case that is run alone gets one.
  Error.stackTraceLimit = count === 1 ? 20 : 0;
  for (let index = from; index < from + count; index++) {
    Atomics.store(progress, 0, index);
    let outcome = 'FAULT';
    try {
      const checked = target.check(target.make(new Random(seed, index)));
      outcome = typeof checked === 'string' ? checked : await checked;
    } catch (error) {
      const problem = (error instanceof Error && error.stack) || String(error);
      const kind = problem.replace(/\d+/g, '').slice(0, 130);
      if (!seen.has(kind) && seen.size < 10) tally.faults.push({ index, problem });
      seen.add(kind);
    }
    tally.outcomes[outcome] = (tally.outcomes[outcome] ?? 0) + 1;
  }
  return tally;
}

parentPort?.on('message', (batch: Batch) => {
  void run(batch).then((tally) => parentPort?.postMessage(tally));
});
