import { LRUCache } from 'lru-cache';

/** The longest that a server acts on something that another has changed. */
const REMEMBER_MS = 5000;
/** What is in demand is looked up again before that, so that no reader waits for the store. */
const RENEW_AFTER_MS = 3000;
const MAX_REMEMBERED = 10_000;

/** A map that forgets what was used longest ago. With `max`, the cache would allocate all its room at once. */
export const boundedMap = <Value extends NonNullable<unknown>>(
  entries: number,
): LRUCache<string, Value> => new LRUCache({ maxSize: entries, sizeCalculation: () => 1 });

/** `earlier` is the answer that is being renewed. */
export type Question<Value> = (earlier?: Value) => Promise<Value>;

interface Memory<Value> {
  answer: Promise<Value>;
  /** The answer, once it has come. */
  settled?: Value;
  /** When the store was asked, so that a slow answer is not trusted for longer. */
  askedAt: number;
  isRenewing?: true;
}

/** Remembers the store's answers for 5 s. */
export class Recent<Value extends NonNullable<unknown> | null> {
  readonly #memories = boundedMap<Memory<Value>>(MAX_REMEMBERED);
  readonly #isKept: (value: Value) => boolean;

  /** An answer that is not kept is not shared either: its look-up may have begun before a write ended. */
  constructor(isKept: (value: Value) => boolean = () => true) {
    this.#isKept = isKept;
  }

  /** What `get` would give, if that takes no waiting. */
  recall(key: string, ask: Question<Value>): Value | undefined {
    const memory = this.#memories.get(key);
    if (memory?.settled === undefined) return undefined;
    const age = performance.now() - memory.askedAt;
    if (age >= REMEMBER_MS) return undefined;
    if (age > RENEW_AFTER_MS && !memory.isRenewing) void this.#renew(key, memory, ask);
    return memory.settled;
  }

  async get(key: string, ask: Question<Value>): Promise<Value> {
    const recalled = this.recall(key, ask);
    if (recalled !== undefined) return recalled;

    const memory = this.#memories.get(key);
    if (memory && performance.now() - memory.askedAt < REMEMBER_MS) {
      const shared = await memory.answer;
      if (this.#isKept(shared)) return shared;
    }

    const fresh: Memory<Value> = { askedAt: performance.now(), answer: ask() };
    this.#memories.set(key, fresh);
    try {
      const answer = await fresh.answer;
      if (this.#isKept(answer)) fresh.settled = answer;
      return answer;
    } finally {
      if (fresh.settled === undefined && this.#memories.peek(key) === fresh) this.forget(key);
    }
  }

  forget(key: string): void {
    this.#memories.delete(key);
  }

  clear(): void {
    this.#memories.clear();
  }

  async #renew(key: string, memory: Memory<Value>, ask: Question<Value>): Promise<void> {
    const askedAt = performance.now();
    memory.isRenewing = true;
    // If the store fails, the memory runs out and the next reader hears of it.
    const answer = await ask(memory.settled).catch(() => undefined);
    if (answer === undefined || this.#memories.peek(key) !== memory) return;
    if (this.#isKept(answer))
      this.#memories.set(key, { askedAt, answer: Promise.resolve(answer), settled: answer });
    else this.forget(key);
  }
}
