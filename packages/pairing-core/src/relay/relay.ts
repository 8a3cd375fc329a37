import { PairingUsageError } from '../errors.ts';
import type { VerifySignature } from '../event.ts';
import {
  Connection,
  type RelayConnection,
  type RelayContext,
  type RelaySocket,
} from './connection.ts';
import { DEFAULT_LIMITS, type RelayLimits } from './limits.ts';
import { Router } from './router.ts';

/** What a `PairingRelay` is made with. */
export interface RelayOptions {
  readonly verifySignature: VerifySignature;
  readonly limits?: Partial<RelayLimits>;
  /** Milliseconds since 1970. The default is `Date.now`. */
  readonly now?: () => number;
}

/** A relay for pairing events only, without its sockets and timers. */
export class PairingRelay {
  readonly limits: RelayLimits;
  readonly #context: RelayContext;

  constructor({ verifySignature, limits, now = Date.now }: RelayOptions) {
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    const router = new Router(this.limits);
    this.#context = { limits: this.limits, now, verifySignature, router, connections: new Set() };
  }

  /** Ask before accepting a socket, and answer 503 if so. */
  get isFull(): boolean {
    return this.#context.connections.size >= this.limits.maxConnections;
  }

  connect(socket: RelaySocket): RelayConnection {
    if (this.isFull) throw new PairingUsageError('The relay is full. Check isFull first.');
    const connection = new Connection(socket, this.#context);
    this.#context.connections.add(connection);
    return connection;
  }

  /** Call about once a second. It pings, closes old connections and forgets old events. */
  tick(): void {
    const { connections, router, now } = this.#context;
    const { isFull } = this;
    for (const connection of connections) connection.tick(isFull);
    router.expire(now());
  }
}
