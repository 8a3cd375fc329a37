import type { PairingEvent, Payload, Session, Step, TargetSession } from '@buzz/pairing-core';
import { Changes } from './changes.ts';
import { abortionError, explainAbsentSource, PairingError } from './errors.ts';
import type { ConnectionStatus, PairingOptions } from './options.ts';
import { RelayPool } from './pool.ts';

/** How long the last `complete` or `abort` is tried for: always, and if it is worth waiting. */
const SHORT_FAREWELL_MS = 3000;
const LONG_FAREWELL_MS = 30_000;

/** Where the roles differ. */
export interface Role {
  /** Whether the loss of every relay ends the session now. */
  needsRelay(): boolean;
  /** Whether it is too late to cancel or fail, since an abort would mislead the peer. */
  isPastCancelling?(): boolean;
  /** Whether to end without a word to the peer. */
  endsQuietly?(): boolean;
  /** When the peer will have stopped listening, if that is before the session's own deadline. */
  peerLeavesAt?(): number | undefined;
}

/** Joins a session to its relays, its clock and its user. Each role adds a script of its steps. */
export class Driver {
  readonly pool: RelayPool;
  readonly #session: Session;
  readonly #options: PairingOptions;
  readonly #role: Role;
  readonly #ended = new AbortController();
  readonly #changes = new Changes();
  #payload: Payload | undefined;
  #payloadEvent: PairingEvent | undefined;
  /** What a scanner has offered, until a relay has found the device that shows the code. */
  #strayOffer: PairingEvent | undefined;
  #lastHeard: { readonly at: number; readonly createdAt: number } | undefined;
  #messagesHeard = 0;
  #isHeardAfterEnd = false;
  #failure: { readonly error: unknown } | undefined;
  #state: ConnectionStatus['state'] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session, options: PairingOptions, role: Role) {
    this.#session = session;
    this.#options = options;
    this.#role = role;
    this.pool = new RelayPool({
      WebSocket: options.WebSocket,
      pubkey: session.pubkey,
      authenticate: (relay, challenge) => session.authenticate(relay, challenge),
      redate: (event) => this.#redate(event),
      onEvent: (event) => this.#receive(event),
      onChange: () => this.#review(),
      onSetback: (error) => void this.attempt(() => options.onRelayError?.(error)),
    });
  }

  get payload(): Payload | undefined {
    return this.#payload;
  }

  /** Whether this device's payload may have left it. */
  get mayHaveSent(): boolean {
    return this.#payloadEvent !== undefined && this.pool.mayHaveCarried(this.#payloadEvent);
  }

  /** When the peer's latest message came by this device's clock, and its date by the peer's. */
  get lastHeard(): { readonly at: number; readonly createdAt: number } | undefined {
    return this.#lastHeard;
  }

  get messagesHeard(): number {
    return this.#messagesHeard;
  }

  /** Runs until the session ends, and throws if it was aborted. It leaves no socket or timer. */
  async run(script: () => Promise<void>): Promise<void> {
    const { signal } = this.#options;
    const cancel = (): void => {
      const cause: unknown = signal?.reason;
      this.#fail(new PairingError('cancelled', 'The pairing was cancelled.', { cause }), 'deny');
      this.#changes.announce();
    };
    signal?.addEventListener('abort', cancel);
    this.apply(this.#session.tick());
    if (signal?.aborted) cancel();
    else void this.attempt(script);

    await this.#changes.until(() => this.#ended.signal.aborted);
    await this.#sayFarewell();
    signal?.removeEventListener('abort', cancel);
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

  until(holds: () => boolean, limitMs?: number): Promise<void> {
    return this.live(this.#changes.until(() => this.#ended.signal.aborted || holds(), limitMs));
  }

  /** Waits until the session has what `read` looks for. */
  async obtain<T>(read: () => T | undefined): Promise<T> {
    await this.until(() => read() !== undefined);
    return read() as T;
  }

  connect(relays: readonly string[]): void {
    this.pool.connect(relays);
    this.#report({ state: 'connecting' });
  }

  /** Waits until a relay has taken the latest events or, if there are none, the subscription. */
  delivery(): Promise<void> {
    return this.until(() => this.pool.delivery !== 'pending');
  }

  /** Waits until a relay has taken the offer. */
  async offer(session: TargetSession): Promise<void> {
    const step = session.offer();
    [this.#strayOffer] = step.send;
    this.apply(step);
    await this.delivery();
    this.#strayOffer = undefined;
  }

  /** The only caller of `approve`. */
  async askUser(): Promise<void> {
    const session = this.#session;
    const code = await this.obtain(() => session.code);
    const { deadline, isCommitted } = session;
    const question = this.#options.confirm(code, this.#ended.signal, deadline, isCommitted);
    const answer: unknown = await this.live(question);
    this.apply(answer === true ? session.approve() : session.deny());
  }

  /** Ends the session with whatever the work throws. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#fail(error);
    }
  }

  apply({ send, payload }: Step): void {
    if (this.#ended.signal.aborted) return;
    const session = this.#session;
    this.#payload ??= payload;
    if (session.state === 'PayloadExchanged') this.#payloadEvent ??= send.at(-1);
    const isUnknownToPeer = this.#strayOffer && !this.pool.mayHaveCarried(this.#strayOffer);
    const isQuiet = session.ending && (isUnknownToPeer || this.#role.endsQuietly?.());
    if (send.length > 0 && !isQuiet) this.pool.publish(send);
    else if (session.ending) this.pool.close();
    clearTimeout(this.#timer);
    if (session.ending) this.#ended.abort();
    else this.#timer = setTimeout(() => this.apply(session.tick()), session.deadline - Date.now());
    queueMicrotask(() => this.#review());
  }

  #receive(event: unknown): void {
    const step = this.#session.receive(event);
    if (step.dropped === 'ended') {
      this.#isHeardAfterEnd = true;
      return this.#changes.announce();
    }
    if (!step.dropped && !this.#session.ending) {
      this.#lastHeard = { at: Date.now(), createdAt: (event as PairingEvent).created_at * 1000 };
      this.#messagesHeard += 1;
      this.#strayOffer = undefined;
      // The peer has moved on, so it has what was being repeated.
      this.pool.publish([]);
    }
    this.apply(step);
  }

  #redate(event: PairingEvent): PairingEvent | undefined {
    const step = this.#session.redate(event.id);
    if (!this.#session.ending) return step.send[0];
    queueMicrotask(() => this.apply(step));
    return undefined;
  }

  #review(): void {
    const { failure, problem, isWorking } = this.pool;
    if (failure) {
      if (this.#role.needsRelay()) this.#fail(this.#explain(failure));
    } else if (problem) {
      const state = problem.code === 'peer_gone' ? 'waiting_for_peer' : 'retrying';
      this.#report({ state, problem: this.#explain(problem) });
    } else if (isWorking) {
      this.#report({ state: 'connected' });
    }
    this.#changes.announce();
  }

  #explain(problem: PairingError): PairingError {
    return this.#strayOffer ? explainAbsentSource(problem) : problem;
  }

  #report(status: ConnectionStatus): void {
    if (status.state === this.#state) return;
    this.#state = status.state;
    void this.attempt(() => this.#options.onStatus?.(status));
  }

  async #sayFarewell(): Promise<void> {
    const { pool } = this;
    const { ending, deadline } = this.#session;
    const giveUpAt = Math.min(
      Date.now() + LONG_FAREWELL_MS,
      this.#role.peerLeavesAt?.() ?? deadline,
    );
    // A peer that waits for `complete` reads its socket. One at its prompt may not, and is silent.
    const isTaken = (): boolean =>
      ending?.result === 'completed' ? pool.delivery === 'accepted' : pool.delivery !== 'pending';
    const isOver = (): boolean => isTaken() || pool.isSpent;
    await this.#changes.until(isOver, SHORT_FAREWELL_MS);

    // What comes after the end cannot be read, but may be the peer's own farewell.
    const isInVain = (): boolean => this.#isHeardAfterEnd || pool.failure !== undefined;
    const isHurried = (): boolean => Boolean(this.#failure ?? this.#options.signal?.aborted);
    await this.#changes.until(() => isOver() || isInVain() || isHurried(), giveUpAt - Date.now());
  }

  #fail(error: unknown, how: 'abort' | 'deny' = 'abort'): void {
    if (this.#ended.signal.aborted || this.#role.isPastCancelling?.()) return;
    // A relay hangs up at about the time that a session expires. The expiry is the real cause.
    this.apply(this.#session.tick());
    if (this.#session.ending) return;
    this.#failure = { error };
    this.apply(this.#session[how]());
  }
}
