/** The keys whose session an event shows to be under way. */
interface Parties {
  readonly recipient: string;
  readonly author?: string | undefined;
}

interface Entry extends Parties {
  readonly expiresAt: number;
}

/**
 * The ids of forwarded events, and how many of them each key has had and sent. Nothing is evicted
 * early, since a flood could then reset a count.
 */
export class Ledger {
  readonly #memoryMs: number;
  /** By id, in order of expiry. */
  readonly #events = new Map<string, Entry>();
  readonly #received = new Map<string, number>();
  readonly #sent = new Map<string, number>();

  constructor(memorySecs: number) {
    this.#memoryMs = memorySecs * 1000;
  }

  get eventCount(): number {
    return this.#events.size;
  }

  has(eventId: string): boolean {
    return this.#events.has(eventId);
  }

  deliveredTo(key: string): number {
    return this.#received.get(key) ?? 0;
  }

  isUnderWay(key: string): boolean {
    return this.#received.has(key) || this.#sent.has(key);
  }

  /** Takes an id that it does not have. */
  remember(eventId: string, parties: Parties, now: number): void {
    this.#events.set(eventId, { ...parties, expiresAt: now + this.#memoryMs });
    this.#count(parties, 1);
  }

  expire(now: number): void {
    for (const [eventId, event] of this.#events) {
      if (event.expiresAt > now) return;
      this.#events.delete(eventId);
      this.#count(event, -1);
    }
  }

  #count({ recipient, author }: Parties, change: number): void {
    adjust(this.#received, recipient, change);
    if (author !== undefined) adjust(this.#sent, author, change);
  }
}

function adjust(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}
