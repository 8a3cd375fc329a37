// The long run. It goes in slices, and after each one it saves the corpus and its ledger.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARGETS, type TargetName } from '../targets/index.ts';
import { cpuSeconds } from '../usage.ts';
import type { Fuzzer } from './fuzzer.ts';
import { reportFaults } from './reports.ts';
import { replaceFile, saveCorpus } from './saved.ts';

export interface Goal {
  /** Holds the ledger, and the inputs of faults. */
  folder: string;
  /** For these targets together, with those in the ledger. */
  cases: number;
  /** Of processor time, from now. */
  seconds?: number;
}

interface Account {
  cases: number;
  seconds: number;
  branches: number;
}

const SLICE_SECS = 8;

export async function runCampaign(
  fuzzer: Fuzzer,
  names: readonly TargetName[],
  { folder, cases, seconds = Infinity }: Goal,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, 'ledger.json');
  const ledger = JSON.parse(existsSync(path) ? readFileSync(path, 'utf8') : '{}') as Partial<
    Record<TargetName, Account>
  >;
  const accountOf = (name: TargetName): Account =>
    (ledger[name] ??= { cases: 0, seconds: 0, branches: 0 });
  const total = (): number => names.reduce((sum, name) => sum + accountOf(name).cases, 0);
  const served = (name: TargetName): number =>
    accountOf(name).seconds / (TARGETS[name].shares ?? 1);

  for (const end = cpuSeconds() + seconds; total() < cases && cpuSeconds() < end;) {
    const target = names.reduce((least, name) => (served(name) < served(least) ? name : least));
    const started = cpuSeconds();
    const tally = await fuzzer.run({
      target,
      seed: Date.now(),
      cases: cases - total(),
      seconds: Math.min(SLICE_SECS, end - started),
      givesCorpus: true,
    });
    if (tally.corpus) saveCorpus(target, tally.corpus);
    const account = accountOf(target);
    account.cases += tally.cases;
    account.seconds += cpuSeconds() - started;
    account.branches = tally.branches.length || account.branches;
    replaceFile(path, JSON.stringify(ledger));
    console.log(
      `${target}: ${tally.cases} cases, ${account.branches} branches. In all: ${total()}`,
    );
    reportFaults(target, tally, folder);
  }
  const rounded = (name: TargetName): Account => ({
    ...accountOf(name),
    seconds: Math.round(accountOf(name).seconds),
  });
  console.table(Object.fromEntries(names.map((name) => [name, rounded(name)])));
}
