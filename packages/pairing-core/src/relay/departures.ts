/** The keys whose last subscriber said CLOSE, unlike one that lost its connection and may return. */
export class Departures {
  readonly #memoryMs: number;
  readonly #capacity: number;
  /** By key, in order of expiry. */
  readonly #expiries = new Map<string, number>();

  constructor(memorySecs: number, capacity: number) {
    this.#memoryMs = memorySecs * 1000;
    this.#capacity = capacity;
  }

  has(key: string): boolean {
    return this.#expiries.has(key);
  }

  /** Takes a key that it does not have. Without room, a late device only learns the truth later. */
  remember(key: string, now: number): void {
    if (this.#expiries.size < this.#capacity) this.#expiries.set(key, now + this.#memoryMs);
  }

  forget(key: string): void {
    this.#expiries.delete(key);
  }

  expire(now: number): void {
    for (const [key, expiresAt] of this.#expiries) {
      if (expiresAt > now) return;
      this.#expiries.delete(key);
    }
  }
}
