/** Allows so many actions in any window of the given length. Refused ones are not counted. */
export class RateLimit {
  readonly #limit: number;
  readonly #windowMs: number;
  #times: number[] = [];

  constructor(limit: number, windowSecs: number) {
    this.#limit = limit;
    this.#windowMs = windowSecs * 1000;
  }

  tryTake(now: number): boolean {
    this.#times = this.#times.filter((time) => now - time < this.#windowMs);
    if (this.#times.length >= this.#limit) return false;
    this.#times.push(now);
    return true;
  }
}
