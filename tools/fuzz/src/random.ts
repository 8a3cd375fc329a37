type Hint = (random: Random) => string;

/** Mulberry32. */
export class Random {
  readonly #hint: Hint | undefined;
  #state: number;

  constructor(seed: number, index: number, hint?: Hint) {
    this.#hint = hint;
    this.#state = seed;
    this.#state = this.#next() ^ index;
    this.#state = this.#next();
  }

  /** From 0 up to, but without, `limit`. */
  below(limit: number): number {
    return Math.floor((this.#next() / 2 ** 32) * limit);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** Mostly one change, since each makes an early refusal likelier. */
  changeCount(): number {
    return this.pick([1, 1, 1, 1, 2, 2, 3, 6]);
  }

  /** Something that the parser may give a meaning to, with one character for each byte. */
  hint(): string {
    return this.#hint?.(this) || 'a';
  }

  #next(): number {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  }
}
