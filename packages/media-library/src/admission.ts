import { LRUCache } from 'lru-cache';

const MINUTE_MS = 60_000;
const MAX_TRACKED_KEYS = 100_000;
const MAX_WAITING = 512;
const MAX_WAITING_PER_KEY = 128;
const RETRY_FULL_QUEUE_SECS = 5;

/** How often work may begin, and how much may run at once. */
export interface AdmissionLimits {
  perMinutePerKey: number;
  concurrent: number;
  concurrentPerKey: number;
}

/** The key or the server has too much work now. The same request may pass after `retryAfterSecs`. */
export class NotAdmitted extends Error {
  override readonly name = 'NotAdmitted';
  readonly code: 'rate_limited' | 'queue_full';
  readonly retryAfterSecs: number;

  constructor(code: NotAdmitted['code'], reason: string, retryAfterSecs: number) {
    super(reason);
    this.code = code;
    this.retryAfterSecs = retryAfterSecs;
  }
}

interface Ticket {
  key: string;
  start: () => void;
}

/** A set of tickets that knows how many each key has, as it is asked that for every one that waits. */
class Tickets extends Set<Ticket> {
  readonly #counts = new Map<string, number>();

  countFor(key: string): number {
    return this.#counts.get(key) ?? 0;
  }

  override add(ticket: Ticket): this {
    this.#counts.set(ticket.key, this.countFor(ticket.key) + 1);
    return super.add(ticket);
  }

  override delete(ticket: Ticket): boolean {
    if (!super.delete(ticket)) return false;
    const left = this.countFor(ticket.key) - 1;
    if (left > 0) this.#counts.set(ticket.key, left);
    else this.#counts.delete(ticket.key);
    return true;
  }
}

/** Limits how often and how many uploads run. A burst waits its turn instead of failing. */
export class Admission {
  readonly #limits: AdmissionLimits;
  readonly #work: string;
  readonly #minutes = new LRUCache<string, { endsAt: number; uploads: number }>({
    max: MAX_TRACKED_KEYS,
  });
  readonly #running = new Tickets();
  readonly #waiting = new Tickets();

  /** `work` is what the refusals call it. */
  constructor(limits: AdmissionLimits, work = 'uploads') {
    this.#limits = limits;
    this.#work = work;
  }

  /** Throws `NotAdmitted` if an upload by this key would be turned away now. It counts nothing. */
  check(key: string): void {
    const { perMinutePerKey } = this.#limits;
    const minute = this.#minuteOf(key);
    if (minute.uploads >= perMinutePerKey) {
      const seconds = Math.ceil((minute.endsAt - performance.now()) / 1000);
      throw new NotAdmitted(
        'rate_limited',
        `The limit is ${perMinutePerKey} ${this.#work} a minute.`,
        Math.max(1, seconds),
      );
    }
    const isQueueFull =
      this.#waiting.size >= MAX_WAITING || this.#waiting.countFor(key) >= MAX_WAITING_PER_KEY;
    if (isQueueFull && !this.#hasRoomFor(key)) {
      throw new NotAdmitted(
        'queue_full',
        `Too many ${this.#work} are waiting.`,
        RETRY_FULL_QUEUE_SECS,
      );
    }
  }

  /** Runs the upload in its turn. The signal gives up a place in the queue. */
  async run<Result>(
    key: string,
    upload: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    this.check(key);
    const minute = this.#minuteOf(key);
    this.#minutes.set(key, { ...minute, uploads: minute.uploads + 1 });

    const ticket: Ticket = { key, start: () => undefined };
    try {
      await new Promise<void>((resolve, reject) => {
        ticket.start = resolve;
        signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
        this.#waiting.add(ticket);
        this.#startWaiting();
      });
      return await upload();
    } finally {
      this.#waiting.delete(ticket);
      this.#running.delete(ticket);
      this.#startWaiting();
    }
  }

  #minuteOf(key: string): { endsAt: number; uploads: number } {
    const now = performance.now();
    const minute = this.#minutes.get(key);
    return minute && minute.endsAt > now ? minute : { endsAt: now + MINUTE_MS, uploads: 0 };
  }

  #hasRoomFor(key: string): boolean {
    const { concurrent, concurrentPerKey } = this.#limits;
    return this.#running.size < concurrent && this.#running.countFor(key) < concurrentPerKey;
  }

  /** In order of arrival, passing over keys that already use their share. */
  #startWaiting(): void {
    for (const ticket of this.#waiting) {
      if (!this.#hasRoomFor(ticket.key)) continue;
      this.#waiting.delete(ticket);
      this.#running.add(ticket);
      ticket.start();
    }
  }
}
