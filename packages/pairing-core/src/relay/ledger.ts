interface Entry {
  readonly eventIds: Set<string>;
  readonly expiresAt: number;
}

/**
 * The ids of the events forwarded to each recipient. An id commits to its `p` tag, so this one table
 * is both the seen ids and the delivery counts. Nothing is evicted early, since a flood could then
 * reset a count.
 */
export class Ledger {
  readonly #memoryMs: number;
  /** In order of expiry. */
  readonly #entries = new Map<string, Entry>();
  #eventCount = 0;

  constructor(memorySecs: number) {
    this.#memoryMs = memorySecs * 1000;
  }

  get eventCount(): number {
    return this.#eventCount;
  }

  /** Undefined for a key that has no session under way. */
  eventIds(recipient: string): ReadonlySet<string> | undefined {
    return this.#entries.get(recipient)?.eventIds;
  }

  /** Starts the recipient's time again, and adds a new event if one is given. */
  remember(recipient: string, now: number, newEventId?: string): void {
    const eventIds = this.#entries.get(recipient)?.eventIds ?? new Set();
    if (newEventId !== undefined) {
      eventIds.add(newEventId);
      this.#eventCount += 1;
    }
    this.#entries.delete(recipient);
    this.#entries.set(recipient, { eventIds, expiresAt: now + this.#memoryMs });
  }

  expire(now: number): void {
    for (const [recipient, { eventIds, expiresAt }] of this.#entries) {
      if (expiresAt > now) return;
      this.#entries.delete(recipient);
      this.#eventCount -= eventIds.size;
    }
  }
}
