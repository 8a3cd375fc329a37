/** A job that needs more memory than this is large. A phone's photo is not. */
const SMALL_BYTES = 64 * 1024 * 1024;

export interface QueueLimits {
  /** The most memory that large jobs hold together. One that is larger still runs, alone. */
  budgetBytes: number;
  atOnce: number;
  /** Less than `atOnce`, so that small work never waits behind large. */
  largeAtOnce: number;
  /** Less than `atOnce`, so that one key leaves a place free for others. */
  atOncePerKey?: number;
}

export interface Job {
  /** Whose work it is. */
  key: string;
  memoryBytes: number;
  /** Gives up a place in the queue. */
  signal?: AbortSignal | undefined;
}

export type Standing = 'waiting' | 'in_the_way' | 'harmless';

interface Ticket extends Job {
  start: () => void;
}

export const isLarge = ({ memoryBytes }: Pick<Job, 'memoryBytes'>): boolean =>
  memoryBytes > SMALL_BYTES;

const bytesOf = (jobs: Job[]): number =>
  jobs.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0);

/** Shares scarce work between keys: they take turns, however many jobs each has brought. */
export class FairQueue {
  readonly #limits: QueueLimits;
  readonly #running = new Set<Ticket>();
  readonly #waiting = new Set<Ticket>();
  /** For each key with work here, the number of its latest turn. */
  readonly #lastTurns = new Map<string, number>();
  #turns = 0;

  constructor(limits: QueueLimits) {
    this.#limits = limits;
  }

  /** What the large jobs that are running may hold together. */
  get largeBytes(): number {
    return bytesOf([...this.#running].filter(isLarge));
  }

  async run<Result>(job: Job, work: () => Promise<Result>): Promise<Result> {
    const { key, signal } = job;
    signal?.throwIfAborted();
    const ticket: Ticket = { ...job, start: () => undefined };
    let giveUp = ticket.start;
    try {
      await new Promise<void>((resolve, reject) => {
        ticket.start = resolve;
        signal?.addEventListener('abort', (giveUp = () => reject(signal.reason)));
        this.#waiting.add(ticket);
        this.#startWaiting();
      });
      return await work();
    } finally {
      signal?.removeEventListener('abort', giveUp);
      this.#waiting.delete(ticket);
      this.#running.delete(ticket);
      if (![...this.#running, ...this.#waiting].some((other) => other.key === key))
        this.#lastTurns.delete(key);
      this.#startWaiting();
    }
  }

  /** Of the job that has this signal. It is in the way if a job that waits needs its place. */
  standingOf(signal: AbortSignal): Standing {
    const waiting = [...this.#waiting];
    if (waiting.some((ticket) => ticket.signal === signal)) return 'waiting';
    const own = [...this.#running].find((ticket) => ticket.signal === signal);
    if (!own) return 'harmless';
    const others = [...this.#running].filter((ticket) => ticket !== own);
    return waiting.some(({ key }) => key === own.key) || this.#next(others)
      ? 'in_the_way'
      : 'harmless';
  }

  #startWaiting(): void {
    for (let ticket = this.#next(); ticket; ticket = this.#next()) {
      this.#waiting.delete(ticket);
      this.#running.add(ticket);
      this.#lastTurns.set(ticket.key, (this.#turns += 1));
      ticket.start();
    }
  }

  /** No large job overtakes the one whose turn it is, or that one might never find room. */
  #next(running = [...this.#running]): Ticket | undefined {
    const { budgetBytes, atOnce, largeAtOnce, atOncePerKey = atOnce } = this.#limits;
    if (running.length >= atOnce) return undefined;
    const lastTurnOf = ({ key }: Ticket): number => this.#lastTurns.get(key) ?? 0;
    const mayStart = ({ key }: Ticket): boolean =>
      running.filter((other) => other.key === key).length < atOncePerKey;
    const inOrder = [...this.#waiting]
      .filter(mayStart)
      .sort((a, b) => lastTurnOf(a) - lastTurnOf(b));
    const [first] = inOrder;
    if (!first || !isLarge(first)) return first;

    const large = running.filter(isLarge);
    const needed = bytesOf([first, ...large]);
    const fits = large.length === 0 || (large.length < largeAtOnce && needed <= budgetBytes);
    return fits ? first : inOrder.find((ticket) => !isLarge(ticket));
  }
}
