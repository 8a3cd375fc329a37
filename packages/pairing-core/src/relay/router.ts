import { Departures } from './departures.ts';
import { Ledger } from './ledger.ts';
import type { RelayLimits } from './limits.ts';
import type { RoutableEvent } from './requests.ts';

export interface Subscriber {
  /** Called once: with the reason for a refusal, or with none when the subscription begins. */
  answer(refusal?: string): void;
  deliver(event: RoutableEvent): void;
  /** A ping is overdue, so what is delivered may be lost. */
  isSilent(): boolean;
  /** Another connection asks for the same recipient. This one must `keep` it, or unsubscribe. */
  challenge(): void;
}

/** The last two fields of a NIP-01 `OK` message. */
export type Verdict = readonly [isAccepted: boolean, message: string];

interface Route {
  readonly subscriber: Subscriber;
  readonly forwardedIds: Set<string>;
  /** Waits to learn whether the subscriber is alive. It may be the same device, reconnecting. */
  claimant?: Subscriber | undefined;
}

const TAKEN = 'blocked: this recipient already has a subscriber';
const NOBODY = 'mute: no live subscriber for this recipient';

/** Who listens for each key, and the limits that hold across connections. */
export class Router {
  readonly #limits: RelayLimits;
  readonly #ledger: Ledger;
  readonly #departures: Departures;
  readonly #routes = new Map<string, Route>();

  constructor(limits: RelayLimits) {
    this.#limits = limits;
    this.#ledger = new Ledger(limits.memorySecs);
    this.#departures = new Departures(limits.memorySecs, limits.maxRememberedEvents);
  }

  /** A full relay refuses here, before any QR code is shown. */
  subscribe(recipient: string, subscriber: Subscriber): void {
    const route = this.#routes.get(recipient);
    const isFull = this.#ledger.eventCount >= this.#limits.maxRememberedEvents;
    if (route?.claimant) {
      subscriber.answer(TAKEN);
    } else if (route) {
      route.claimant = subscriber;
      route.subscriber.challenge();
    } else if (isFull && !this.#ledger.isUnderWay(recipient)) {
      subscriber.answer('rate-limited: the relay has no room for new sessions');
    } else {
      this.#begin(recipient, subscriber);
    }
  }

  /** Also withdraws a claim. */
  unsubscribe(recipient: string, subscriber: Subscriber): void {
    const route = this.#routes.get(recipient);
    if (route?.claimant === subscriber) {
      route.claimant = undefined;
    } else if (route?.subscriber === subscriber) {
      this.#routes.delete(recipient);
      if (route.claimant) this.#begin(recipient, route.claimant);
    }
  }

  /** The subscriber is about to unsubscribe of its own will. */
  noteDeparture(recipient: string, subscriber: Subscriber, now: number): void {
    if (this.#routes.get(recipient)?.subscriber !== subscriber) return;
    this.#departures.remember(recipient, now);
  }

  isChallenged(recipient: string, subscriber: Subscriber): boolean {
    const route = this.#routes.get(recipient);
    return route?.subscriber === subscriber && route.claimant !== undefined;
  }

  /** The subscriber is alive, so whoever waits for its place is refused. */
  keep(recipient: string, subscriber: Subscriber): void {
    const route = this.#routes.get(recipient);
    if (route?.subscriber !== subscriber) return;
    route.claimant?.answer(TAKEN);
    route.claimant = undefined;
  }

  /** Takes an event whose signature has been checked. */
  forward(event: RoutableEvent, now: number): Verdict {
    const [[, recipient]] = event.tags;
    const route = this.#routes.get(recipient);
    const isKnown = this.#ledger.has(event.id);
    if (!route) {
      // Only for a newcomer: in mid-session, a CLOSE may be followed by a new REQ.
      const isTooLate = this.#departures.has(recipient) && !this.#ledger.isUnderWay(event.pubkey);
      return [isKnown, isTooLate ? `${NOBODY}: the last one closed its subscription` : NOBODY];
    }

    if (!isKnown) {
      if (this.#ledger.deliveredTo(recipient) >= this.#limits.eventsPerRecipient) {
        return [false, 'blocked: this recipient has had all the events that it may'];
      }
      // A target that has offered is under way too, though nothing has been sent to it yet.
      const author = this.#routes.has(event.pubkey) ? event.pubkey : undefined;
      this.#ledger.remember(event.id, { recipient, author }, now);
    }
    // A known event may have gone into a dying socket, so each new subscription gets it once.
    if (!route.forwardedIds.has(event.id)) route.subscriber.deliver(event);
    route.forwardedIds.add(event.id);
    // Not `false`, since a subscriber that is only slow to read will still get it.
    if (route.subscriber.isSilent()) return [true, 'mute: the subscriber is not answering pings'];
    return [true, isKnown ? 'duplicate: already accepted' : ''];
  }

  expire(now: number): void {
    this.#ledger.expire(now);
    this.#departures.expire(now);
  }

  #begin(recipient: string, subscriber: Subscriber): void {
    this.#departures.forget(recipient);
    this.#routes.set(recipient, { subscriber, forwardedIds: new Set() });
    subscriber.answer();
  }
}
