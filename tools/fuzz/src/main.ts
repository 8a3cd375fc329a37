import { repositoryRoot } from '@buzz/test-support';
import { Argument, Command } from 'commander';
import { join } from 'node:path';
import { wholeNumber } from './arguments.ts';
import { runCampaign, type Goal } from './run/campaign.ts';
import { Fuzzer } from './run/fuzzer.ts';
import { reportCoverage, reportFaults, reportGuidance } from './run/reports.ts';
import { savedInput } from './run/saved.ts';
import { TARGET_NAMES, type TargetName } from './targets/index.ts';

const targets = (): Argument =>
  new Argument('[targets...]').choices(TARGET_NAMES).default(TARGET_NAMES, 'all');

async function withFuzzer(work: (fuzzer: Fuzzer) => Promise<void>): Promise<void> {
  const fuzzer = await Fuzzer.open();
  await work(fuzzer).finally(() => fuzzer.close());
  console.log(process.exitCode ? 'FAULTS, see above.' : 'No fault.');
}

const program = new Command('npm run fuzz --').description(
  'Feeds mutated files, tokens, headers, frames and keys to the parsers.',
);

program
  .command('run', { isDefault: true })
  .description('Fuzzes, and grows the corpus. It goes on where the last run stopped.')
  .addArgument(targets())
  .option('--cases <number>', 'stop when the ledger has this many', wholeNumber, 100_000_000)
  .option('--seconds <number>', 'stop after this much processor time', wholeNumber)
  .option('--folder <path>', 'for the ledger and faults', join(repositoryRoot, 'tools/fuzz/run'))
  .action((names: TargetName[], goal: Goal) =>
    withFuzzer((fuzzer) => runCampaign(fuzzer, names, goal)),
  );

program
  .command('replay')
  .description('Checks saved inputs again, with stack traces.')
  .addArgument(new Argument('<target>').choices(TARGET_NAMES))
  .argument('<files...>')
  .action((target: TargetName, paths: string[]) =>
    withFuzzer(async (fuzzer) => {
      const tally = await fuzzer.run({ target, from: paths.map(savedInput) });
      console.log(tally.outcomes);
      reportFaults(target, tally);
    }),
  );

program
  .command('coverage')
  .description('Lists the branches that the corpus does not reach.')
  .addArgument(targets())
  .action((names: TargetName[]) => withFuzzer((fuzzer) => reportCoverage(fuzzer, names)));

program
  .command('compare')
  .description('Counts the branches that cases reach from the seeds, without guidance and with it.')
  .addArgument(targets())
  .option('--cases <number>', 'for each target and way', wholeNumber, 20_000)
  .action((names: TargetName[], { cases }: { cases: number }) =>
    withFuzzer((fuzzer) => reportGuidance(fuzzer, names, cases)),
  );

await program.parseAsync();
