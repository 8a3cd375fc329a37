import { Argument, Command } from 'commander';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { wholeNumber } from './arguments.ts';
import { Random } from './random.ts';
import { Fuzzer, type Batch, type Tally } from './run/fuzzer.ts';
import { TARGET_NAMES, TARGETS, type TargetName } from './targets/index.ts';
import { cpuSeconds } from './usage.ts';

const program = new Command('npm run fuzz --')
  .description('Feeds mutated files, tokens, URIs, frames and keys to the parsers.')
  .addArgument(new Argument('[targets...]', 'default: all').choices(TARGET_NAMES))
  .option('--seed <number>', 'another seed gives other cases', wholeNumber, 1)
  .option('--from <number>', 'the first case', wholeNumber, 0)
  .option('--cases <number>', 'for each target (default: ten million in all)', wholeNumber)
  .parse();
const { seed, from, cases } = program.opts<{ seed: number; from: number; cases?: number }>();
const names = program.args.length > 0 ? (program.args as TargetName[]) : TARGET_NAMES;

let folder: string | undefined;

function reportFault({ target }: Batch, { index, problem }: Tally['faults'][number]): void {
  folder ??= mkdtempSync(join(tmpdir(), 'buzz-fuzz-'));
  const input = TARGETS[target].make(new Random(seed, index));
  const isText = typeof input === 'string';
  const path = join(folder, `${target}-${seed}-${index}.${isText ? 'json' : 'bin'}`);
  writeFileSync(path, isText ? JSON.stringify(input) : input);
  console.log(`  ${problem.replace(/[^ -~\n]/g, '?').slice(0, 3000)}\n    saved as ${path}`);
  console.log(`    npm run fuzz -- ${target} --seed ${seed} --from ${index} --cases 1`);
  process.exitCode = 1;
}

const fuzzer = new Fuzzer();
let total = 0;
for (const target of names) {
  const batch = { target, seed, from, count: cases ?? TARGETS[target].cases };
  const started = cpuSeconds();
  const { outcomes, faults } = await fuzzer.run(batch);
  const counts = Object.entries(outcomes).sort(([, a], [, b]) => b - a);
  const done = counts.reduce((sum, [, count]) => sum + count, 0);
  const summary = counts.map(([outcome, count]) => `${outcome} ${count}`).join(', ');
  console.log(`${target}: ${done} cases in ${(cpuSeconds() - started).toFixed(1)} s (${summary})`);
  for (const fault of faults) reportFault(batch, fault);
  total += done;
}
await fuzzer.close();
const verdict = process.exitCode ? 'FAULTS, see above' : 'no fault';
console.log(`${total} cases in ${cpuSeconds().toFixed(0)} s of processor time: ${verdict}.`);
