import type { PairingEvent } from '@buzz/pairing-core';
import type { Answer, RelayConnection } from './connection.ts';
import type { Fault } from './relay-errors.ts';

/** Two events a round stay within the usual ten events in 10 s. */
const REPEAT_MS = 3000;
const UNANSWERED_MS = 10_000;

/** Whether a relay has taken every event. `unheard` means that it did, but the peer was silent. */
export type Delivery = 'pending' | 'unheard' | 'accepted';

export interface OutboxOptions {
  /** The event with the present time, if the session can still sign. */
  readonly redate: (event: PairingEvent) => PairingEvent | undefined;
  /** The relay has taken every event, for the first time or again. */
  readonly onRound: () => void;
  readonly onRefusal: (fault: Fault) => void;
}

/**
 * What one relay is to carry. The events are repeated until they are replaced, since a relay's yes
 * does not show that the peer got them.
 */
export class Outbox {
  readonly #options: OutboxOptions;
  /** Tries that were not refused. By content, which an event keeps when it is dated again. */
  readonly #tries = new Map<string, number>();
  #events: PairingEvent[] = [];
  #delivery: Delivery = 'pending';
  #connection: RelayConnection | undefined;
  #awaited: { readonly event: PairingEvent; readonly isRedated: boolean } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: OutboxOptions) {
    this.#options = options;
  }

  get delivery(): Delivery {
    return this.#delivery;
  }

  get awaitsAnswer(): boolean {
    return this.#awaited !== undefined;
  }

  mayHaveCarried({ content }: PairingEvent): boolean {
    return (this.#tries.get(content) ?? 0) > 0;
  }

  /** What has not gone out yet never will, so a slow relay gets no payload after an abort. */
  replace(events: readonly PairingEvent[]): void {
    this.#events = [...events];
    this.#delivery = 'pending';
    this.#send(0);
  }

  resume(connection: RelayConnection): void {
    this.#connection = connection;
    this.#send(0);
  }

  pause(fault?: Fault): void {
    // Any other loss leaves open what became of the event.
    const isRefusal = fault?.outlook === 'final' && fault.error.code === 'too_large';
    if (this.#awaited && isRefusal) this.#countTry(this.#awaited.event, -1);
    this.#connection = this.#awaited = undefined;
    clearTimeout(this.#timer);
  }

  answer(eventId: string, answer: Answer): void {
    if (this.#awaited?.event.id !== eventId) return;
    const { event, isRedated } = this.#awaited;
    const index = this.#events.indexOf(event);
    this.#awaited = undefined;
    if (answer === 'duplicate') {
      this.#events.splice(index, 1);
      return this.#send(index);
    }
    if (typeof answer === 'string') return this.#send(index + 1, answer);

    this.#countTry(event, -1);
    const redated = answer.error.code === 'clock_off' && !isRedated && this.#options.redate(event);
    if (redated) {
      this.#events[index] = redated;
      return this.#send(index, 'accepted', true);
    }
    if (answer.outlook === 'final') clearTimeout(this.#timer);
    else this.#restartAfter(REPEAT_MS);
    this.#options.onRefusal(answer);
  }

  /** One at a time, as a relay may reorder them, and a payload before sas-confirm is dropped. */
  #send(index: number, lastAnswer: Delivery = 'accepted', isRedated = false): void {
    if (!this.#connection) return;
    const event = this.#events[index];
    this.#awaited = event && { event, isRedated };
    if (event) {
      this.#countTry(event, 1);
      this.#restartAfter(UNANSWERED_MS);
      this.#connection.publish(event);
    } else {
      this.#delivery = lastAnswer;
      this.#restartAfter(REPEAT_MS);
      this.#options.onRound();
    }
  }

  #restartAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (this.#events.length > 0) this.#timer = setTimeout(() => this.#send(0), milliseconds);
  }

  #countTry({ content }: PairingEvent, change: number): void {
    this.#tries.set(content, (this.#tries.get(content) ?? 0) + change);
  }
}
