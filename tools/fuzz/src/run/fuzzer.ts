import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { cpuSeconds, MIB } from '../usage.ts';
import type { TargetName } from '../targets/index.ts';

export interface Batch {
  target: TargetName;
  seed: number;
  from: number;
  count: number;
}

export interface Tally {
  outcomes: Record<string, number>;
  /** The first case of each kind. A hang or a blow-up ends the batch. */
  faults: { index: number; problem: string }[];
}

const MAX_CASE_CPU_SECS = 1;
const MAX_HEAP_MIB = 256;
/** Buffers lie outside the heap. */
const MAX_GROWTH_MIB = 512;
const NOT_STARTED = -1;

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const WORKER = new URL('../../dist/run/worker.js', import.meta.url);

/** Runs cases in a thread, and watches its time and memory from outside. */
export class Fuzzer {
  readonly #script: URL | string;
  readonly #progress = new Int32Array(new SharedArrayBuffer(4));
  #worker: Worker | undefined;

  constructor(script: URL | string = WORKER) {
    this.#script = script;
  }

  async run(batch: Batch): Promise<Tally> {
    Atomics.store(this.#progress, 0, NOT_STARTED);
    this.#worker ??= new Worker(this.#script, {
      workerData: this.#progress,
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
      const index = Atomics.load(this.#progress, 0);
      await this.close();
      if (index === NOT_STARTED) throw error;
      const problem = String(alarm.signal.reason ?? error);
      return { outcomes: { FAULT: 1 }, faults: [{ index, problem }] };
    } finally {
      clearInterval(watchdog);
    }
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** By processor time, so that a busy machine is not taken for a hang. */
  #watch(alarm: AbortController): NodeJS.Timeout {
    const memory = process.memoryUsage.rss();
    let last = { index: NOT_STARTED, at: 0 };
    return setInterval(() => {
      const index = Atomics.load(this.#progress, 0);
      if (index === NOT_STARTED) return;
      if (index !== last.index) last = { index, at: cpuSeconds() };
      if (cpuSeconds() - last.at > MAX_CASE_CPU_SECS)
        alarm.abort(`Hang: over ${MAX_CASE_CPU_SECS} s of processor time`);
      if (process.memoryUsage.rss() - memory > MAX_GROWTH_MIB * MIB)
        alarm.abort(`Blow-up: memory grew by over ${MAX_GROWTH_MIB} MiB`);
    }, 50);
  }
}
