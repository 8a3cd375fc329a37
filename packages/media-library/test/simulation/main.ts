// What `npm run simulate` bundles and runs.
import { parseArgs } from 'node:util';
import { SABOTAGE } from './sabotage.ts';
import { openSimulation } from './simulate.ts';

const SEEDS_IN_A_LINE = 10_000;
const SEEDS_TO_CATCH_A_FAULT = 20_000;

const { values } = parseArgs({
  options: {
    first: { type: 'string', default: '0' },
    seeds: { type: 'string', default: '1000000' },
    trace: { type: 'string' },
    sabotage: { type: 'boolean' },
  },
});

function wholeNumber(name) {
  if (!/^\d{1,9}$/.test(values[name])) throw new Error(`--${name} takes a whole number.`);
  return Number(values[name]);
}

function report(line, isFault) {
  console.log(line);
  if (isFault) process.exitCode = 1;
}

/** Each line has the totals so far, so a run that is stopped can be taken up with `--first`. */
async function runSlice(first, seeds) {
  const { run } = await openSimulation();
  // `--trace` shows them.
  Error.stackTraceLimit = 0;
  const totals = { seeds: 0, broken: 0, calls: 0, failures: 0, crashes: 0, powerLosses: 0 };
  while (totals.seeds < seeds) {
    const { seed, violations, counts } = await run(first + totals.seeds);
    for (const name of Object.keys(counts)) totals[name] += counts[name];
    totals.seeds += 1;
    if (violations.length > 0) {
      totals.broken += 1;
      report(`Seed ${seed}: ${[...new Set(violations)].join('; ')}`, true);
    }
    if (totals.seeds % SEEDS_IN_A_LINE > 0 && totals.seeds < seeds) continue;
    const { user, system } = process.cpuUsage();
    report(JSON.stringify({ first, ...totals, cpuSeconds: Math.round((user + system) / 1e6) }));
  }
}

async function printTrace(seed) {
  const { trace, violations } = await (await openSimulation()).run(seed);
  report(trace.join('\n'), violations.length > 0);
}

async function plantFaults() {
  for (const [fault, wrap, violation] of SABOTAGE) {
    const { run } = await openSimulation(wrap);
    let seed = 0;
    while (seed < SEEDS_TO_CATCH_A_FAULT && !(await run(seed)).violations.includes(violation))
      seed += 1;
    const isMissed = seed === SEEDS_TO_CATCH_A_FAULT;
    report(
      `${isMissed ? 'It is missed' : `Seed ${seed} catches it`} if ${String(fault)}.`,
      isMissed,
    );
  }
}

if (values.sabotage) await plantFaults();
else if (values.trace) await printTrace(wholeNumber('trace'));
else await runSlice(wholeNumber('first'), wholeNumber('seeds'));
