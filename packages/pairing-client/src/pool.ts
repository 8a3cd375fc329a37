import type { PairingEvent } from '@buzz/pairing-core';
import { combine, type PairingError } from './errors.ts';
import { RelayLink, type LinkOptions } from './link.ts';
import type { Delivery } from './outbox.ts';

export interface PoolOptions extends LinkOptions {
  /** Called once for each relay that fails while another works. */
  readonly onSetback: (error: PairingError) => void;
}

const hasFailed = ({ health }: RelayLink): boolean => health === 'overdue' || health === 'broken';

/** All the relays of a session as one: it works for as long as any of them does. */
export class RelayPool {
  readonly #options: PoolOptions;
  readonly #reported = new Set<RelayLink>();
  #links: readonly RelayLink[] = [];

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  get isWorking(): boolean {
    return this.#links.some(({ health }) => health === 'working');
  }

  /** Every relay is working, or has failed. */
  get isSettled(): boolean {
    return this.#links.every(({ health }) => health !== 'trying');
  }

  /** Nothing more can come of waiting. */
  get isSpent(): boolean {
    return this.#links.every(({ health, outbox }) => health === 'broken' && !outbox.awaitsAnswer);
  }

  /** The best that any relay has done. With nothing to deliver, being subscribed is `accepted`. */
  get delivery(): Delivery {
    const deliveries = new Set(this.#links.map(({ outbox }) => outbox.delivery));
    if (deliveries.has('accepted')) return 'accepted';
    return deliveries.has('unheard') ? 'unheard' : 'pending';
  }

  /** What is wrong, if something is with every relay. It may yet pass. */
  get problem(): PairingError | undefined {
    const problems = this.#links.flatMap(({ problem }) => problem ?? []);
    const isEverywhere = problems.length > 0 && problems.length === this.#links.length;
    return isEverywhere ? combine(problems) : undefined;
  }

  get failure(): PairingError | undefined {
    return this.#links.every(hasFailed) ? this.problem : undefined;
  }

  connect(urls: readonly string[]): void {
    // Deferred, so that a link finishes what it is doing before anyone reacts.
    const onChange = (): void => queueMicrotask(() => this.#review());
    this.#links = [...new Set(urls)].map(
      (url) => new RelayLink(url, { ...this.#options, onChange }),
    );
  }

  /** Gives up the relay that the error names. */
  exclude(error: PairingError): void {
    this.#links.find(({ url }) => url === error.relay)?.suffer({ error, outlook: 'final' });
  }

  /** Repeats the events on every relay, until the next call. */
  publish(events: readonly PairingEvent[]): void {
    for (const link of this.#links) link.publish(events);
  }

  renewSubscriptions(): void {
    for (const link of this.#links) link.renewSubscription();
  }

  mayHaveCarried(event: PairingEvent): boolean {
    return this.#links.some(({ outbox }) => outbox.mayHaveCarried(event));
  }

  close(): void {
    for (const link of this.#links) link.close();
  }

  #review(): void {
    for (const link of this.#links.filter(hasFailed)) {
      // The last ones stay open to carry an abort. Any other would only mislead the peer.
      if (link.health === 'broken' && !this.failure) link.close();
      if (link.problem && this.isWorking && !this.#reported.has(link)) {
        this.#reported.add(link);
        this.#options.onSetback(link.problem);
      }
    }
    this.#options.onChange();
  }
}
