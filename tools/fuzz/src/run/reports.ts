import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { TargetName } from '../targets/index.ts';
import type { Fuzzer, Tally } from './fuzzer.ts';
import { saveInput } from './saved.ts';

/** With a folder, each fault's input is saved there. */
export function reportFaults(target: TargetName, { faults }: Tally, folder?: string): void {
  for (const { problem, input } of faults) {
    console.log(`  FAULT in ${target}: ${problem.replace(/[^ -~\n]/g, '?').slice(0, 3000)}`);
    process.exitCode = 1;
    if (!folder) continue;
    const digest = createHash('sha256').update(input).digest('hex').slice(0, 8);
    const path = saveInput(join(folder, `${target}-${digest}`), input);
    console.log(`    npm run fuzz -- replay ${target} ${path}`);
  }
}

/** Replays the corpus, and lists the lines of the built files with a branch that it does not take. */
export async function reportCoverage(fuzzer: Fuzzer, names: readonly TargetName[]): Promise<void> {
  const [reached, byCases] = [new Set<number>(), new Set<number>()];
  for (const target of names) {
    const tally = await fuzzer.run({ target });
    reportFaults(target, tally);
    for (const branch of tally.branches) byCases.add(branch);
    for (const branch of [...tally.branches, ...tally.atLoading]) reached.add(branch);
  }
  const packages: Record<string, { reached: number; branches: number }> = {};
  for (const { path, firstBranch, lines } of fuzzer.files) {
    if (!lines.some((_, at) => byCases.has(firstBranch + at))) continue;
    const missed = lines.filter((_, at) => !reached.has(firstBranch + at));
    if (missed.length > 0)
      console.log(`${path}: ${[...new Set(missed)].sort((a, b) => a - b).join(' ')}`);
    const sum = (packages[path.split('/')[1] ?? ''] ??= { reached: 0, branches: 0 });
    sum.reached += lines.length - missed.length;
    sum.branches += lines.length;
  }
  console.table(packages);
}

/** How many branches the seeds reach, and as many cases from them without guidance and with it. */
export async function reportGuidance(
  fuzzer: Fuzzer,
  names: readonly TargetName[],
  cases: number,
): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  const ways = { seeds: {}, unguided: { cases, isUnguided: true }, guided: { cases } };
  for (const target of names) {
    // Some code runs only once in a thread, and would count for whichever way comes first.
    await fuzzer.run({ target, from: 'seeds' });
    for (const [way, batch] of Object.entries(ways)) {
      const tally = await fuzzer.run({ target, from: 'seeds', ...batch });
      reportFaults(target, tally);
      (rows[target] ??= {})[way] = tally.branches.length;
    }
  }
  console.table(rows);
}
