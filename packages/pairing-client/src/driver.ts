import type { PairingEvent, Payload, Session, Step } from '@buzz/pairing-core';
import { abortionError, PairingError } from './errors.ts';
import { RelayPool } from './pool.ts';
import type { WebSocketConstructor } from './socket.ts';
import { waitAtMost } from './wait.ts';

/** How long the last `complete` or `abort` may take to reach a relay. Both are only courtesies. */
const FAREWELL_MS = 3000;

export interface PairingOptions {
  /** The browser's `WebSocket`, or the one from the `ws` package. */
  readonly WebSocket: WebSocketConstructor;
  /**
   * Say what is being authorized, show the code, and ask whether the other device shows the same.
   * Anything but `true` is a denial. If the session ends first, `signal` fires: close the prompt.
   */
  readonly confirm: (code: string, signal: AbortSignal) => boolean | Promise<boolean>;
  /** Hears of each relay that fails while another still works. */
  readonly onRelayError?: (error: PairingError) => void;
  /** Cancels the pairing, and tells the other device. */
  readonly signal?: AbortSignal;
}

/** Joins a session to its relays, its clock and its user. Each role adds a script of its steps. */
export class Driver {
  readonly pool: RelayPool;
  readonly #session: Session;
  readonly #options: PairingOptions;
  readonly #ended = new AbortController();
  #payload: Payload | undefined;
  #approval: Step | undefined;
  #failure: { readonly error: unknown } | undefined;
  #lastDelivery: Promise<void> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wakeScript: (() => void) | undefined;

  constructor(session: Session, options: PairingOptions) {
    this.#session = session;
    this.#options = options;
    this.pool = new RelayPool({
      WebSocket: options.WebSocket,
      pubkey: session.pubkey,
      onEvent: (event) => this.#apply(session.receive(event)),
      onLost: (error) => this.#fail(error),
      onSetback: (error) => void this.attempt(() => options.onRelayError?.(error)),
      redate: (event) => this.#redate(event),
    });
  }

  get payload(): Payload | undefined {
    return this.#payload;
  }

  /** The step that the user's yes gave. */
  get approval(): Step | undefined {
    return this.#approval;
  }

  /** Runs until the session ends, and throws if it was aborted. It leaves no socket or timer. */
  async run(script: () => Promise<void>): Promise<void> {
    const { signal } = this.#options;
    const ended = new Promise((resolve) => this.#ended.signal.addEventListener('abort', resolve));
    const cancel = (): void => {
      const cause: unknown = signal?.reason;
      this.#fail(new PairingError('cancelled', 'The pairing was cancelled.', { cause }), 'deny');
    };
    signal?.addEventListener('abort', cancel);
    this.#apply(this.#session.tick());
    if (signal?.aborted) cancel();
    else void this.attempt(script);

    await ended;
    signal?.removeEventListener('abort', cancel);
    await waitAtMost(FAREWELL_MS, this.#lastDelivery);
    this.pool.close();

    if (this.#failure) throw this.#failure.error;
    const { ending } = this.#session;
    if (ending?.result === 'aborted') throw abortionError(ending);
  }

  /** For the script to await things with. It stops the script if the session ended meanwhile. */
  async live<T>(work: T | Promise<T>): Promise<T> {
    const result = await work;
    this.#ended.signal.throwIfAborted();
    return result;
  }

  /** Waits until the session has what `read` looks for. */
  async until<T>(read: () => T | undefined): Promise<T> {
    for (;;) {
      this.#ended.signal.throwIfAborted();
      const value = read();
      if (value !== undefined) return value;
      await new Promise<void>((resolve) => (this.#wakeScript = resolve));
    }
  }

  /** Carries out a step of the script, and resolves when a relay has taken its events. */
  perform(step: Step): Promise<void> {
    this.#apply(step);
    return this.live(this.#lastDelivery);
  }

  /** The only caller of `approve`. */
  async askUser(): Promise<void> {
    const code = await this.until(() => this.#session.code);
    const answer: unknown = await this.live(this.#options.confirm(code, this.#ended.signal));
    if (answer === true) this.#approval = this.#session.approve();
    await this.perform(this.#approval ?? this.#session.deny());
  }

  /** Ends the session with whatever the work throws. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#fail(error);
    }
  }

  #apply({ send, payload }: Step): void {
    if (this.#ended.signal.aborted) return;
    const session = this.#session;
    this.#payload ??= payload;
    if (send.length > 0) {
      this.#lastDelivery = this.pool.publish(send);
      this.#lastDelivery.catch(() => {}); // Awaited by the script, or by `run` after the end.
    } else if (session.ending) {
      this.pool.close();
    }
    clearTimeout(this.#timer);
    if (session.ending) this.#ended.abort();
    else this.#timer = setTimeout(() => this.#apply(session.tick()), session.deadline - Date.now());
    this.#wakeScript?.();
  }

  #redate(event: PairingEvent): PairingEvent | undefined {
    const step = this.#session.redate(event.id);
    if (!this.#session.ending) return step.send[0];
    this.#apply(step);
    return undefined;
  }

  #fail(error: unknown, how: 'abort' | 'deny' = 'abort'): void {
    // A relay hangs up at about the time that a session expires. The expiry is the real cause.
    this.#apply(this.#session.tick());
    if (this.#session.ending) return;
    this.#failure = { error };
    this.#apply(this.#session[how]());
  }
}
