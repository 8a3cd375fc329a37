import { parentPort, workerData } from 'node:worker_threads';
import { Random } from '../random.ts';
import { TARGETS, type TargetName } from '../targets/index.ts';
import { latin1, type Input, type Target } from '../targets/target.ts';
import { cpuSeconds } from '../usage.ts';
import type { ParserFile } from './bundle.ts';
import { branchOf, takeTrace } from './counters.ts';
import { CurrentCase } from './current-case.ts';
import type { Batch, Tally } from './fuzzer.ts';
import { Guide } from './guide.ts';
import { savedCorpus } from './saved.ts';

const MAX_KINDS_OF_FAULT = 10;
const CASES_BETWEEN_CLOCKS = 128;

const { memory, files } = workerData as { memory: SharedArrayBuffer; files: ParserFile[] };
const current = new CurrentCase(memory);
const atLoading = Array.from(takeTrace().features, branchOf);
/** A target that starts from its saved corpus goes on in its next batch. */
const guides = new Map<TargetName, Guide>();

const asInput = ({ seeds }: Target, text: string): Input =>
  typeof seeds[0] === 'string' ? text : Buffer.from(text, 'latin1');

/** The inputs that a batch checks as they are, before it mutates any. */
function openingOf({ target: name, from = 'corpus' }: Batch): Input[] {
  const target: Target = TARGETS[name];
  if (typeof from === 'object')
    return from.map((input) => (typeof input === 'string' ? input : Buffer.from(input)));
  if (from === 'seeds') return [...target.seeds];
  if (guides.has(name)) return [];
  return [...target.seeds, ...savedCorpus(name).map((text) => asInput(target, text))];
}

async function run(batch: Batch): Promise<Tally> {
  const { target: name, from = 'corpus', seed = 1, cases = 0, seconds = Infinity } = batch;
  const target: Target = TARGETS[name];
  const deadline = cpuSeconds() + seconds;
  const opening = openingOf(batch);
  const guide = (from === 'corpus' && guides.get(name)) || new Guide(target, files);
  if (from === 'corpus') guides.set(name, guide);
  const random = new Random(seed, 0, batch.isUnguided ? undefined : guide.hint);

  const outcomes: Tally['outcomes'] = {};
  const faults = new Map<string, Tally['faults'][number]>();
  // Stack traces would take most of the time of a refusal.
  Error.stackTraceLimit = typeof from === 'object' ? 20 : 0;
  let made = 0;
  for (let index = 0; index < opening.length || made < cases; index++) {
    let input = opening[index];
    if (input === undefined) {
      if (made % CASES_BETWEEN_CLOCKS === 0 && cpuSeconds() > deadline) break;
      made += 1;
      input = batch.isUnguided
        ? target.mutate(random, random.pick(target.seeds))
        : guide.next(random);
    }
    current.start(input);
    let outcome: string;
    try {
      const checked = target.check(input);
      outcome = typeof checked === 'string' ? checked : await checked;
      if (!current.isIntact(input)) throw new Error('The parser has changed its input');
      guide.corpus.consider(input, takeTrace());
    } catch (error) {
      takeTrace();
      outcome = 'FAULT';
      const problem = (error instanceof Error && error.stack) || String(error);
      const kind = problem.replace(/\d+|"[^]*/g, '').slice(0, 130);
      const shortest = faults.get(kind)?.input.length ?? Infinity;
      if (faults.has(kind) ? input.length < shortest : faults.size < MAX_KINDS_OF_FAULT)
        faults.set(kind, { problem, input: current.input });
    }
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  current.clear();
  return {
    cases: made,
    outcomes,
    faults: [...faults.values()],
    branches: [...guide.corpus.branches],
    atLoading,
    ...(batch.givesCorpus && { corpus: guide.corpus.minimised().map(latin1) }),
  };
}

parentPort?.on('message', (batch: Batch) => {
  void run(batch).then((tally) => parentPort?.postMessage(tally));
});
