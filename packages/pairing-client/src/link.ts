import type { PairingEvent } from '@buzz/pairing-core';
import { RelayConnection, type ConnectionOptions } from './connection.ts';
import type { PairingError } from './errors.ts';
import { Outbox, type OutboxOptions } from './outbox.ts';
import { relayError, type Fault } from './relay-errors.ts';
import { PATIENCE_MS } from './wire.ts';

/** How long a relay may take to connect, to take an event, or to recover. */
const TROUBLE_SECS = 30;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2000;
const MAX_DOUBTS = 3;

export interface LinkOptions
  extends
    Pick<ConnectionOptions, 'WebSocket' | 'pubkey' | 'authenticate' | 'onEvent'>,
    Pick<OutboxOptions, 'redate'> {
  readonly onChange: () => void;
}

/** An `overdue` link still tries, and can recover. A `broken` one does not. */
type Health = 'trying' | 'working' | 'overdue' | 'broken';

/** One relay, through as many connections as it takes. */
export class RelayLink {
  readonly url: string;
  readonly outbox: Outbox;
  readonly #options: LinkOptions;
  #health: Health = 'trying';
  #problem: PairingError | undefined;
  #connection: RelayConnection | undefined;
  /** Of the last connection that opened. */
  #handshakeMs: number | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #doubts = 0;
  #reconnectTimer: ReturnType<typeof setTimeout> | undefined;
  #overdueTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, options: LinkOptions) {
    this.url = url;
    this.#options = options;
    this.outbox = new Outbox({
      redate: options.redate,
      onRound: () => this.#recover(),
      onRefusal: (fault) => this.suffer(fault),
    });
    this.#startTrying();
    this.#connect();
  }

  get health(): Health {
    return this.#health;
  }

  /** The latest reason why it is not working. */
  get problem(): PairingError | undefined {
    return this.#problem;
  }

  /** A broken link that is still connected tries too, so that the peer can be told. */
  publish(events: readonly PairingEvent[]): void {
    if (this.#health === 'working') this.#startTrying();
    this.outbox.replace(events);
  }

  suffer({ error, outlook }: Fault): void {
    if (this.#health === 'working') this.#startTrying();
    if (this.#health !== 'broken') {
      const isFinal = outlook === 'doubtful' ? ++this.#doubts >= MAX_DOUBTS : outlook === 'final';
      if (isFinal || outlook === 'passing') this.#problem = error;
      if (isFinal) this.#break();
    }
    this.#options.onChange();
  }

  close(): void {
    this.#break();
    this.outbox.pause();
    this.#connection?.leave();
  }

  renewSubscription(): void {
    this.#connection?.renewSubscription();
  }

  #connect(): void {
    const startedAt = Date.now();
    const connection = new RelayConnection(this.url, {
      ...this.#options,
      // After an outage, TCP's own next try can be 16 s away. A new socket tries at once.
      connectMs:
        this.#handshakeMs === undefined ? TROUBLE_SECS * 1000 : PATIENCE_MS + this.#handshakeMs,
      onOpen: (handshakeMs) => (this.#handshakeMs = handshakeMs),
      onSubscribed: () => this.outbox.resume(connection),
      onAnswer: (id, answer) => this.outbox.answer(id, answer),
      onUnsubscribed: (fault) => {
        this.outbox.pause();
        this.suffer(fault);
      },
      onLost: (fault) => this.#reconnect(fault, Date.now() - startedAt),
    });
    this.#connection = connection;
  }

  #reconnect(fault: Fault, lifetimeMs: number): void {
    this.outbox.pause(fault);
    // A relay that was never reached is more likely a wrong address than an outage.
    this.suffer(this.#handshakeMs === undefined ? { ...fault, outlook: 'doubtful' } : fault);
    if (this.#health === 'broken') return;
    const pauseMs = Math.max(0, this.#pauseMs - lifetimeMs);
    this.#reconnectTimer = setTimeout(() => this.#connect(), pauseMs);
    this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
  }

  #startTrying(): void {
    this.#health = 'trying';
    this.#overdueTimer = setTimeout(() => {
      const code = this.#handshakeMs === undefined ? 'unreachable' : 'disconnected';
      this.#problem ??= relayError(this.url, code, `did not answer within ${TROUBLE_SECS} s`);
      this.#health = 'overdue';
      this.#options.onChange();
    }, TROUBLE_SECS * 1000);
  }

  #recover(): void {
    if (this.#health !== 'broken') {
      clearTimeout(this.#overdueTimer);
      this.#health = 'working';
      this.#problem = undefined;
      this.#pauseMs = FIRST_PAUSE_MS;
      this.#doubts = 0;
    }
    this.#options.onChange();
  }

  #break(): void {
    this.#health = 'broken';
    clearTimeout(this.#overdueTimer);
    clearTimeout(this.#reconnectTimer);
  }
}
