// A proxy that gives up looks like a sender who cancels. So a conversion goes on for a while without
// its sender, publishing nothing, and the same file takes it over if it is sent again.
import type { MediaOptions, ReadyMedia } from '@buzz/media-transform';
import type { Standing } from './fair-queue.ts';
import type { Spool } from './spool.ts';

export type Watch = Pick<MediaOptions, 'signal' | 'onProgress' | 'beforeConversion'>;

/** The cleaning of one body. It owns the spool, which its result may read. */
export class Cleaning {
  readonly spool: Spool;
  readonly #ending = new AbortController();
  readonly #result: Promise<ReadyMedia>;
  #onProgress: Watch['onProgress'];
  #isConversion = false;
  #isWaitedFor = false;

  constructor(spool: Spool, clean: (watch: Watch) => Promise<ReadyMedia>) {
    this.spool = spool;
    this.#result = clean({
      signal: this.#ending.signal,
      onProgress: (fraction) => this.#onProgress?.(fraction),
      beforeConversion: () => (this.#isConversion = true),
    });
    // Its failure is thrown to whoever waits for it. A later try then starts afresh.
    this.#result.catch(() => (this.#isConversion = false));
  }

  /** The work's own, by which a queue knows it. */
  get signal(): AbortSignal {
    return this.#ending.signal;
  }

  /** A conversion whose last sender left before its result. */
  get isCutOff(): boolean {
    return this.#isConversion && this.#isWaitedFor;
  }

  /** The signal ends the wait, and not the work. */
  async resultFor({ signal, onProgress }: Watch): Promise<ReadyMedia> {
    [this.#onProgress, this.#isWaitedFor] = [onProgress, true];
    let leave = (): void => undefined;
    try {
      signal?.throwIfAborted();
      const result = await new Promise<ReadyMedia>((resolve, reject) => {
        signal?.addEventListener('abort', (leave = () => reject(signal.reason)));
        this.#result.then(resolve, reject);
      });
      this.#isWaitedFor = false;
      return result;
    } finally {
      signal?.removeEventListener('abort', leave);
      this.#onProgress = undefined;
    }
  }

  async close(): Promise<void> {
    this.#ending.abort();
    const cleaned = await this.#result.catch(() => undefined);
    await Promise.all([cleaned?.close(), this.spool.close()]);
  }
}

/** What is known of a body before it has arrived. */
interface Announced {
  key: string;
  declaredSize: number | undefined;
}

/** `file` names the bytes, with all that decides how they are cleaned. */
export interface Sent extends Announced {
  file: string;
}

interface Kept extends Sent {
  cleaning: Cleaning;
  timers: NodeJS.Timeout[];
}

export interface KeepingOptions {
  /** How long a cancelled upload's conversion goes on, for the same file to take over. Default: 0. */
  keepsCutConversionsMs?: number;
  /** How long it may keep another conversion waiting, unless its file is on its way again. Default: 10 s. */
  waitsForRetryMs?: number;
}

export class CutOffConversions {
  readonly #options: KeepingOptions;
  readonly #standingOf: (signal: AbortSignal) => Standing;
  readonly #kept = new Set<Kept>();
  readonly #arriving = new Set<Announced>();

  constructor(options: KeepingOptions, standingOf: (signal: AbortSignal) => Standing) {
    this.#options = options;
    this.#standingOf = standingOf;
  }

  /** A body of the same size from the same key may be the retry, so its conversion waits for it. */
  whileArriving<Result>(body: Announced, receiving: Promise<Result>): Promise<Result> {
    this.#arriving.add(body);
    return receiving.finally(() => this.#arriving.delete(body));
  }

  take({ key, file }: Sent): Cleaning | undefined {
    const isTheSame = (one: Kept): boolean => one.key === key && one.file === file;
    const kept = [...this.#kept].find((one) => isTheSame(one) && one.cleaning.isCutOff);
    return kept && this.#forget(kept);
  }

  async keepOrClose(sent: Sent, cleaning: Cleaning): Promise<void> {
    const { keepsCutConversionsMs = 0, waitsForRetryMs = 10_000 } = this.#options;
    // One that has not started has nothing to lose.
    const isWorthKeeping = cleaning.isCutOff && this.#standingOf(cleaning.signal) !== 'waiting';
    if (keepsCutConversionsMs === 0 || !isWorthKeeping) return cleaning.close();
    const timers = [
      setTimeout(() => this.#drop(kept), keepsCutConversionsMs).unref(),
      setInterval(() => this.#makeWay(kept), waitsForRetryMs).unref(),
    ];
    const kept: Kept = { ...sent, cleaning, timers };
    this.#kept.add(kept);
  }

  #makeWay(kept: Kept): void {
    const mayBeSentAgain = [...this.#arriving].some(
      ({ key, declaredSize }) => key === kept.key && declaredSize === kept.declaredSize,
    );
    if (!mayBeSentAgain && this.#standingOf(kept.cleaning.signal) === 'in_the_way')
      this.#drop(kept);
  }

  #forget(kept: Kept): Cleaning {
    for (const timer of kept.timers) clearTimeout(timer);
    this.#kept.delete(kept);
    return kept.cleaning;
  }

  #drop(kept: Kept): void {
    // Nobody is left to tell that a nameless file would not close.
    this.#forget(kept)
      .close()
      .catch(() => undefined);
  }
}
