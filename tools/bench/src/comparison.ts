export type Unit = 'per second' | 'ms' | 'MiB';

export interface Comparison {
  work: string;
  baseline: string;
  unit: Unit;
  /** The least that a ratio of rates may be, or the most for a ratio of times. A row for scale has none. */
  target?: number;
  /** For work whose rounds take long. */
  maxRounds?: number;
}

export interface Result extends Comparison {
  /** Medians. */
  ours: number;
  theirs: number;
  /** The lowest and highest ratio of one round. */
  spread: [number, number];
}

export type Measure = () => Promise<number>;

/** What a case is given. */
export interface Bench {
  compare: (comparison: Comparison, ours: Measure, theirs: Measure) => Promise<void>;
  /** Runs when the case ends, latest first. */
  onDone: (cleanUp: () => unknown) => void;
  skip: (reason: string) => void;
}

export const ratioOf = ({ ours, theirs }: Result): number => ours / theirs;

export function meetsTarget(result: Result): boolean {
  if (result.target === undefined) return true;
  return result.unit === 'per second'
    ? ratioOf(result) >= result.target
    : ratioOf(result) <= result.target;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The mean time of one run. */
export async function timedRuns(runs: number, work: () => unknown): Promise<number> {
  let total = 0;
  for (let run = 0; run < runs; run++) total += await timed(work);
  return total / runs;
}

/** After a round to warm up, the two take turns at going first, so that drift hits both alike. */
export async function interleave(
  comparison: Comparison,
  ours: Measure,
  theirs: Measure,
  rounds: number,
): Promise<Result> {
  const pairs: [number, number][] = [];
  for (let round = 0; round <= Math.min(rounds, comparison.maxRounds ?? rounds); round++) {
    const isOursFirst = round % 2 === 0;
    const [first, second] = isOursFirst
      ? [await ours(), await theirs()]
      : [await theirs(), await ours()];
    if (round > 0) pairs.push(isOursFirst ? [first, second] : [second, first]);
  }
  const ratios = pairs.map(([a, b]) => a / b);
  return {
    ...comparison,
    ours: quantile(
      pairs.map(([a]) => a),
      0.5,
    ),
    theirs: quantile(
      pairs.map(([, b]) => b),
      0.5,
    ),
    spread: [Math.min(...ratios), Math.max(...ratios)],
  };
}
