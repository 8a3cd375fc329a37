import { isAuthentic, PAIRING_KIND, type VerifySignature } from '../event.ts';
import { parseJson } from '../messages.ts';
import type { RelayLimits } from './limits.ts';
import { RateLimit } from './rate-limit.ts';
import {
  clientMessage,
  pairingFilters,
  readRoutableEvent,
  type RoutableEvent,
} from './requests.ts';
import type { Router, Subscriber, Verdict } from './router.ts';

/** Why the relay closes a socket. */
export type CloseReason =
  | 'lifetime reached'
  | 'too many messages'
  | 'no answer to ping'
  | 'unused while the relay is full';

/** What the relay needs of a WebSocket. */
export interface RelaySocket {
  send(text: string): void;
  ping(): void;
  close(reason: CloseReason): void;
}

/** What the owner of the socket reports. After the end, every call is ignored. */
export interface RelayConnection {
  receive(text: string): void;
  receivePing(): void;
  receivePong(): void;
  disconnect(): void;
}

export interface RelayContext {
  readonly limits: RelayLimits;
  readonly now: () => number;
  readonly verifySignature: VerifySignature;
  readonly router: Router;
  readonly connections: Set<Connection>;
}

interface Subscription extends Subscriber {
  readonly id: string;
  readonly recipient: string;
}

/** NIP-01 on one socket, and the limits that hold for each connection. */
export class Connection implements RelayConnection {
  readonly #socket: RelaySocket;
  readonly #relay: RelayContext;
  readonly #openedAt: number;
  readonly #messageRate: RateLimit;
  readonly #eventRate: RateLimit;
  readonly #eventIds = new Set<string>();
  /** From the REQ on, so also while it waits for its answer. */
  #subscription: Subscription | undefined;
  #pingedAt: number;
  #awaitsPong = false;
  /** Keeps events in order where `verifySignature` is asynchronous. */
  #verifying: Promise<void> | undefined;

  constructor(socket: RelaySocket, relay: RelayContext) {
    const { messagesPerWindow, eventsPerWindow, rateWindowSecs } = relay.limits;
    this.#socket = socket;
    this.#relay = relay;
    this.#openedAt = this.#pingedAt = relay.now();
    this.#messageRate = new RateLimit(messagesPerWindow, rateWindowSecs);
    this.#eventRate = new RateLimit(eventsPerWindow, rateWindowSecs);
  }

  receive(text: string): void {
    if (!this.#admitFrame()) return;
    const message = clientMessage.safeParse(parseJson(text)).data;
    if (!message) {
      this.#send('NOTICE', 'invalid: expected a REQ, CLOSE or EVENT message of NIP-01');
    } else if (message[0] === 'EVENT') {
      this.#publish(message[1]);
    } else {
      const [verb, id, ...filters] = message;
      if (verb === 'CLOSE') return this.#leave(id);
      // In NIP-01, a REQ replaces the subscription that has its id. No claimant may slip in between.
      this.#keepSubscription();
      if (this.#subscription?.id === id) this.#unsubscribe();
      const refusal = this.#subscribe(id, filters);
      if (refusal) this.#send('CLOSED', id, refusal);
    }
  }

  receivePing(): void {
    this.#admitFrame();
  }

  receivePong(): void {
    if (!this.#awaitsPong) this.#admitFrame();
    this.#awaitsPong = false;
    this.#keepSubscription();
  }

  disconnect(): void {
    this.#unsubscribe();
    this.#relay.connections.delete(this);
  }

  tick(isRelayFull: boolean): void {
    const { connectionSecs, pingSecs, unusedSecs } = this.#relay.limits;
    const age = this.#secondsSince(this.#openedAt);
    if (age >= connectionSecs) {
      this.#close('lifetime reached');
    } else if (isRelayFull && !this.#subscription && age >= unusedSecs) {
      this.#close('unused while the relay is full');
    } else if (this.#awaitsPong) {
      this.#yieldIfSilent();
    } else if (this.#secondsSince(this.#pingedAt) >= pingSecs) {
      this.#ping();
    }
  }

  /** Returns what is wrong with the request. The router answers a sound one, now or later. */
  #subscribe(id: string, filters: unknown[]): string | undefined {
    const { limits, router } = this.#relay;
    if (id.length === 0 || id.length > limits.maxSubscriptionIdLength) {
      return `invalid: a subscription id has 1 to ${limits.maxSubscriptionIdLength} characters`;
    }
    if (this.#subscription) return 'blocked: one subscription for each connection';
    const recipient = pairingFilters.safeParse(filters).data?.[0]['#p'][0];
    if (!recipient) {
      return `invalid: the only filter allowed is {"kinds":[${PAIRING_KIND}],"#p":[one key]}`;
    }
    this.#subscription = {
      id,
      recipient,
      answer: (refusal) => {
        if (!refusal) return this.#send('EOSE', id);
        this.#subscription = undefined;
        this.#send('CLOSED', id, refusal);
      },
      deliver: (event) => this.#send('EVENT', id, event),
      isSilent: () => this.#isSilent(),
      challenge: () => (this.#awaitsPong ? this.#yieldIfSilent() : this.#ping()),
    };
    router.subscribe(recipient, this.#subscription);
    return undefined;
  }

  #keepSubscription(): void {
    const subscription = this.#subscription;
    if (subscription) this.#relay.router.keep(subscription.recipient, subscription);
  }

  #leave(id: string): void {
    const subscription = this.#subscription;
    if (subscription?.id !== id) return;
    this.#relay.router.noteDeparture(subscription.recipient, subscription, this.#relay.now());
    this.#unsubscribe();
  }

  #unsubscribe(): void {
    const subscription = this.#subscription;
    this.#subscription = undefined;
    if (subscription) this.#relay.router.unsubscribe(subscription.recipient, subscription);
  }

  #publish(input: { id: string }): void {
    const answer = (verdict: Verdict): void => this.#send('OK', input.id, ...verdict);
    const event = this.#admitEvent(input);
    if (typeof event === 'string') return answer([false, event]);
    // Also for a known id, or forged content could be forwarded under it.
    const check = isAuthentic(event, this.#relay.verifySignature);
    if (typeof check === 'boolean') return answer(this.#forward(event, check));
    const outcome = Promise.resolve(check).catch(() => false);
    this.#verifying = Promise.all([outcome, this.#verifying]).then(([isGenuine]) => {
      if (this.#relay.connections.has(this)) answer(this.#forward(event, isGenuine));
    });
  }

  /** The event, or why it is refused before its signature costs anything. */
  #admitEvent(input: unknown): RoutableEvent | string {
    const { clockSkewSecs } = this.#relay.limits;
    const now = this.#relay.now();
    if (!this.#eventRate.tryTake(now)) return 'rate-limited: too many events';
    const event = readRoutableEvent(input);
    if (typeof event === 'string') return `invalid: ${event}`;
    const isFresh = Math.abs(event.created_at - Math.floor(now / 1000)) <= clockSkewSecs;
    // The NIP tells clients to look for the first four words.
    return isFresh ? event : `invalid: event creation date is more than ${clockSkewSecs} s off`;
  }

  #forward(event: RoutableEvent, isGenuine: boolean): Verdict {
    const { limits, router, now } = this.#relay;
    if (!this.#eventIds.has(event.id) && this.#eventIds.size >= limits.eventsPerConnection) {
      return [false, 'blocked: this connection has sent all the events that it may'];
    }
    if (!isGenuine) return [false, 'invalid: wrong id or signature'];
    this.#eventIds.add(event.id);
    return router.forward(event, now());
  }

  #ping(): void {
    this.#pingedAt = this.#relay.now();
    this.#awaitsPong = true;
    this.#socket.ping();
  }

  /**
   * Silence alone closes nothing: a client that waits for its user's answer may not be reading its
   * socket, and so not answering pings. buzz's own command does that.
   */
  #yieldIfSilent(): void {
    const { router } = this.#relay;
    const subscription = this.#subscription;
    const isChallenged = subscription && router.isChallenged(subscription.recipient, subscription);
    if (isChallenged && this.#isSilent()) this.#close('no answer to ping');
  }

  #isSilent(): boolean {
    return this.#awaitsPong && this.#secondsSince(this.#pingedAt) >= this.#relay.limits.pongSecs;
  }

  #admitFrame(): boolean {
    if (!this.#relay.connections.has(this)) return false;
    if (this.#messageRate.tryTake(this.#relay.now())) return true;
    this.#close('too many messages');
    return false;
  }

  #secondsSince(time: number): number {
    return (this.#relay.now() - time) / 1000;
  }

  #send(...message: unknown[]): void {
    this.#socket.send(JSON.stringify(message));
  }

  #close(reason: CloseReason): void {
    this.disconnect();
    this.#socket.close(reason);
  }
}
