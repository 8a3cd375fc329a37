// A proxy that gives up looks like a sender who cancels. So a conversion goes on for a while without
// its sender, publishing nothing, and the same file takes it over if it is sent again.
import type { MediaOptions, ReadyMedia } from '@buzz/media-transform';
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

/** `file` names the bytes, with all that decides how they are cleaned. */
export interface Sent {
  key: string;
  file: string;
}

interface Kept extends Sent {
  cleaning: Cleaning;
  timer: NodeJS.Timeout;
}

export class CutOffConversions {
  readonly #keptMs: number;
  readonly #kept = new Set<Kept>();

  constructor(keptMs: number) {
    this.#keptMs = keptMs;
  }

  take({ key, file }: Sent): Cleaning | undefined {
    const isTheSame = (one: Kept): boolean => one.key === key && one.file === file;
    const kept = [...this.#kept].find((one) => isTheSame(one) && one.cleaning.isCutOff);
    return kept && this.#forget(kept);
  }

  /** A key that goes on to another conversion has given these up, and must not wait behind them. */
  dropAllOf(key: string): void {
    for (const kept of this.#kept) if (kept.key === key) this.#drop(kept);
  }

  async keepOrClose(sent: Sent, cleaning: Cleaning): Promise<void> {
    if (this.#keptMs === 0 || !cleaning.isCutOff) return cleaning.close();
    const timer = setTimeout(() => this.#drop(kept), this.#keptMs).unref();
    const kept = { ...sent, cleaning, timer };
    this.#kept.add(kept);
  }

  #forget(kept: Kept): Cleaning {
    clearTimeout(kept.timer);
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
