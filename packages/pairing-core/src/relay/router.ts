import { Ledger } from './ledger.ts';
import type { RelayLimits } from './limits.ts';
import type { RoutableEvent } from './requests.ts';

export interface Subscriber {
  deliver(event: RoutableEvent): void;
  /** Another connection asks for the same recipient. Unsubscribes if this one seems dead. */
  yieldIfSilent(): void;
}

/** The last two fields of a NIP-01 `OK` message. */
export type Verdict = readonly [isAccepted: boolean, message: string];

interface Route {
  readonly subscriber: Subscriber;
  readonly forwardedIds: Set<string>;
}

/** Who listens for each key, and the limits that hold across connections. */
export class Router {
  readonly #limits: RelayLimits;
  readonly #ledger: Ledger;
  readonly #routes = new Map<string, Route>();

  constructor(limits: RelayLimits) {
    this.#limits = limits;
    this.#ledger = new Ledger(limits.memorySecs);
  }

  /** Returns the reason if it refuses. A full relay refuses here, before any QR code is shown. */
  subscribe(recipient: string, subscriber: Subscriber): string | undefined {
    const isFull = this.#ledger.eventCount >= this.#limits.maxRememberedEvents;
    if (isFull && !this.#ledger.eventIds(recipient)) {
      return 'rate-limited: the relay has no room for new sessions';
    }
    this.#routes.get(recipient)?.subscriber.yieldIfSilent();
    if (this.#routes.has(recipient)) return 'blocked: this recipient already has a subscriber';
    this.#routes.set(recipient, { subscriber, forwardedIds: new Set() });
    return undefined;
  }

  unsubscribe(recipient: string): void {
    this.#routes.delete(recipient);
  }

  /** Takes an event whose signature has been checked. */
  forward(event: RoutableEvent, now: number): Verdict {
    const [[, recipient]] = event.tags;
    const route = this.#routes.get(recipient);
    const seenIds = this.#ledger.eventIds(recipient);
    const isKnown = seenIds?.has(event.id) ?? false;

    if (!isKnown) {
      if (!route) return [false, 'mute: no live subscriber for this recipient'];
      if ((seenIds?.size ?? 0) >= this.#limits.eventsPerRecipient) {
        return [false, 'blocked: this recipient has had all the events that it may'];
      }
      this.#ledger.remember(recipient, now, event.id);
      // A target that has offered is under way too, though nothing has been sent to it yet.
      if (this.#routes.has(event.pubkey)) this.#ledger.remember(event.pubkey, now);
    }
    // A known event may have gone into a dying socket, so each new subscription gets it once.
    if (route && !route.forwardedIds.has(event.id)) {
      route.forwardedIds.add(event.id);
      route.subscriber.deliver(event);
    }
    return [true, isKnown ? 'duplicate: already accepted' : ''];
  }

  expire(now: number): void {
    this.#ledger.expire(now);
  }
}
