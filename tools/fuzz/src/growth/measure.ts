import { GCProfiler, getHeapStatistics } from 'node:v8';
import { cpuSeconds, MIB } from '../usage.ts';
import type { Work } from './subjects.ts';

export interface Cost {
  ms: number;
  /** All that was allocated on the heap, freed or not. So it bounds the peak, and hardly varies. */
  mib: number;
}

const ROUNDS = 7;

async function costOf(work: Work, repeats: number): Promise<Cost> {
  const profiler = new GCProfiler();
  const [started, heap] = [cpuSeconds(), getHeapStatistics().used_heap_size];
  profiler.start();
  for (let left = repeats; left > 0; left--) await work();
  const [secs, kept] = [cpuSeconds() - started, getHeapStatistics().used_heap_size - heap];
  const freed = profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) =>
        sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      0,
    );
  return { ms: (1000 * secs) / repeats, mib: (kept + freed) / MIB / repeats };
}

function medianOf(costs: Cost[]): Cost {
  const middle = (figure: keyof Cost): number =>
    costs.map((cost) => cost[figure]).sort((a, b) => a - b)[costs.length >> 1] ?? NaN;
  return { ms: middle('ms'), mib: middle('mib') };
}

/** Medians of interleaved rounds. The small work is repeated, so that both are timed for as long. */
export async function compare(small: Work, large: Work, factor: number): Promise<[Cost, Cost]> {
  const [ofSmall, ofLarge]: [Cost[], Cost[]] = [[], []];
  await large();
  for (let round = 0; round < ROUNDS; round++) {
    ofSmall.push(await costOf(small, factor));
    ofLarge.push(await costOf(large, 1));
  }
  return [medianOf(ofSmall), medianOf(ofLarge)];
}
