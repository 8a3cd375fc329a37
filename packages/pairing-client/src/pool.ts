import type { PairingEvent } from '@buzz/pairing-core';
import { combine, PairingError } from './errors.ts';
import { RelayLink, type LinkOptions } from './link.ts';
import { waitAtMost } from './wait.ts';

/** Once one relay is ready, a silent one may hold things up this long. It can still join later. */
const STRAGGLER_MS = 3000;

export interface PoolOptions extends LinkOptions {
  /** Called once, when the last relay is lost. */
  readonly onLost: (error: PairingError) => void;
  /** Called for a lost relay that the session can do without. */
  readonly onSetback: (error: PairingError) => void;
  /** The event with the present time, if the session can still sign. */
  readonly redate: (event: PairingEvent) => PairingEvent | undefined;
}

/** A reason not to use a relay, if there is one. */
export type RelayCheck = (url: string) => Promise<PairingError | undefined>;

/** All the relays of a session as one: it works for as long as any of them does. */
export class RelayPool {
  readonly #options: PoolOptions;
  /** Each link, and the promise that it is ready. */
  readonly #links = new Map<RelayLink, Promise<void>>();
  readonly #losses: PairingError[] = [];
  #reportedLosses = 0;
  #hasWorked = false;
  #latest: readonly PairingEvent[] = [];

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** Resolves as soon as one relay is ready. */
  async connect(urls: readonly string[], check?: RelayCheck): Promise<void> {
    for (const url of new Set(urls)) {
      const link = new RelayLink(url, { ...this.#options, onLost: (error) => this.#lose(error) });
      this.#links.set(link, prepare(link, check));
    }
    await firstSuccess(this.#links.values());
    this.#hasWorked = true;
    this.#reportSetbacks();
  }

  waitForStragglers(): Promise<void> {
    return waitAtMost(STRAGGLER_MS, Promise.allSettled(this.#links.values()));
  }

  /**
   * Sends the events through every relay, and resolves when one has taken them all. A later call
   * replaces whatever has not gone out yet, so a slow relay gets no payload after an abort.
   */
  publish(events: readonly PairingEvent[]): Promise<void> {
    this.#latest = events;
    return firstSuccess(
      [...this.#links].map(async ([link, ready]) => {
        await ready;
        // One at a time, as a relay may reorder them, and a payload before sas-confirm is dropped.
        for (const event of events) {
          if (this.#latest === events) await this.#publishOn(link, event);
        }
      }),
    );
  }

  mayHaveCarried(event: PairingEvent): boolean {
    return [...this.#links.keys()].some((link) => link.mayHaveCarried(event));
  }

  close(): void {
    for (const link of this.#links.keys()) link.close();
  }

  async #publishOn(link: RelayLink, event: PairingEvent): Promise<void> {
    try {
      await link.publish(event);
    } catch (error) {
      const isMisdated = error instanceof PairingError && error.code === 'clock_off';
      const redated = isMisdated && this.#options.redate(event);
      if (!redated) throw error;
      await link.publish(redated);
    }
  }

  #lose(error: PairingError): void {
    this.#losses.push(error);
    // Before that, `connect` rejects, and it is not yet known whether the loss is only a setback.
    if (this.#hasWorked) this.#reportSetbacks();
  }

  #reportSetbacks(): void {
    const unreported = this.#losses.slice(this.#reportedLosses);
    this.#reportedLosses = this.#losses.length;
    if (this.#losses.length === this.#links.size) this.#options.onLost(combine(unreported));
    else for (const error of unreported) this.#options.onSetback(error);
  }
}

async function prepare(link: RelayLink, check?: RelayCheck): Promise<void> {
  const [, objection] = await Promise.all([link.subscribe(), check?.(link.url)]);
  if (objection) {
    link.fail(objection);
    throw objection;
  }
}

async function firstSuccess(attempts: Iterable<Promise<void>>): Promise<void> {
  try {
    await Promise.any(attempts);
  } catch (error) {
    throw combine((error as AggregateError).errors as PairingError[]);
  }
}
