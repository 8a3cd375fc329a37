import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { TargetName } from '../targets/index.ts';
import { cpuSeconds, MIB } from '../usage.ts';
import { bundleWorker, type Edit, type ParserFile } from './bundle.ts';
import { CurrentCase } from './current-case.ts';

export interface Batch {
  target: TargetName;
  /** What is checked first, as it is. By default the seeds and the saved corpus. */
  from?: 'corpus' | 'seeds' | readonly (string | Uint8Array)[];
  seed?: number;
  /** How many mutated cases follow, unless so many `seconds` of processor time pass first. */
  cases?: number;
  seconds?: number;
  /** Mutates only the seeds, and takes no words from the code. */
  isUnguided?: boolean;
  givesCorpus?: boolean;
}

export interface Tally {
  cases: number;
  outcomes: Record<string, number>;
  /** The shortest input of each kind. A hang or a blow-up ends the batch. */
  faults: { problem: string; input: string | Uint8Array }[];
  /** Those that the target has reached, and those that run when the parsers are loaded. */
  branches: number[];
  atLoading: number[];
  corpus?: string[];
}

const MAX_CASE_CPU_SECS = 1;
const MAX_HEAP_MIB = 256;
/** Buffers lie outside the heap. */
const MAX_GROWTH_MIB = 512;

/** Runs cases in a thread, and watches its time and memory from outside. */
export class Fuzzer {
  readonly files: readonly ParserFile[];
  readonly #folder: string;
  readonly #current = new CurrentCase();
  #worker: Worker | undefined;

  private constructor(folder: string, files: ParserFile[]) {
    this.#folder = folder;
    this.files = files;
  }

  static async open(edit?: Edit): Promise<Fuzzer> {
    const folder = mkdtempSync(join(tmpdir(), 'buzz-fuzzer-'));
    return new Fuzzer(folder, await bundleWorker(join(folder, 'worker.mjs'), edit));
  }

  async run(batch: Batch): Promise<Tally> {
    this.#current.clear();
    this.#worker ??= new Worker(join(this.#folder, 'worker.mjs'), {
      workerData: { memory: this.#current.memory, files: this.files },
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
      execArgv: [],
    });
    const alarm = new AbortController();
    const watchdog = this.#watch(alarm);
    try {
      this.#worker.postMessage(batch);
      const [tally] = (await once(this.#worker, 'message', { signal: alarm.signal })) as [Tally];
      return tally;
    } catch (error) {
      const { number, input } = this.#current;
      await this.#stop();
      if (number === 0) throw error;
      const faults = [{ problem: String(alarm.signal.reason ?? error), input }];
      return { cases: 0, outcomes: { FAULT: 1 }, faults, branches: [], atLoading: [] };
    } finally {
      clearInterval(watchdog);
    }
  }

  async close(): Promise<void> {
    await this.#stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #stop(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** By processor time, so that a busy machine is not taken for a hang. */
  #watch(alarm: AbortController): NodeJS.Timeout {
    let last = { number: 0, at: 0 };
    const memory = process.memoryUsage.rss();
    return setInterval(() => {
      const { number } = this.#current;
      if (number === 0) return;
      if (number !== last.number) last = { number, at: cpuSeconds() };
      if (cpuSeconds() - last.at > MAX_CASE_CPU_SECS)
        alarm.abort(`Hang: over ${MAX_CASE_CPU_SECS} s of processor time`);
      if (process.memoryUsage.rss() - memory > MAX_GROWTH_MIB * MIB)
        alarm.abort(`Blow-up: memory grew by over ${MAX_GROWTH_MIB} MiB`);
    }, 50);
  }
}
