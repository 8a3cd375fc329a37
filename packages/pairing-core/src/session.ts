import { createView, randomBytes } from '@noble/hashes/utils.js';
import { PairingUsageError } from './errors.ts';
import { AUTH_KIND, PAIRING_KIND, type PairingEvent } from './event.ts';
import { readInbound, type Inbound } from './inbound.ts';
import { Keyring, type RandomBytes } from './keyring.ts';
import { writeMessage, type AbortReason } from './messages.ts';
import { dropping, sending, type Ending, type Step } from './step.ts';
import { TRANSITIONS, type Role, type State, type Trigger } from './transitions.ts';

const SESSION_MS = 120_000;
const MAX_JITTER_SECS = 30;

/** What every session takes. */
export interface SessionOptions {
  /**
   * Uses the commitment unless the peer lacks it. `code` then comes one message after the offer,
   * and `receive` gives events to publish. Without it, the session is one of version 1.
   */
  readonly commit?: boolean | undefined;
  /** Implies `commit`, and refuses a peer that pairs without a commitment, as version 1 of NIP-AB does. */
  readonly requireCommit?: boolean | undefined;
  /** Milliseconds since 1970. The default is `Date.now`. */
  readonly now?: () => number;
  /** Must be unpredictable. The session keeps the arrays that it is given, and wipes them. */
  readonly randomBytes?: RandomBytes;
}

/** What all roles share: validation, the clock and the endings. It does no I/O. */
export abstract class Session {
  protected readonly keyring: Keyring;
  readonly #role: Role;
  readonly #now: () => number;
  readonly #randomBytes: RandomBytes;
  readonly #seenIds = new Set<string>();
  readonly #sealed = new Map<string, PairingEvent>();
  #state: State = 'Waiting';
  #ending: Ending | undefined;
  #deadline: number;
  #usesJitter = true;
  #isCommitted = false;

  protected constructor(role: Role, options: SessionOptions, secret?: string) {
    this.#role = role;
    this.#now = options.now ?? Date.now;
    this.#randomBytes = options.randomBytes ?? randomBytes;
    this.#deadline = this.#now() + SESSION_MS;
    this.keyring = new Keyring(this.#randomBytes, secret);
  }

  /** This device's ephemeral key. Subscribe to events whose `p` tag holds it. */
  get pubkey(): string {
    return this.keyring.pubkey;
  }

  get state(): State {
    return this.#state;
  }

  /** The six digits to show. Look after each input: a commitment delays them by one message. */
  get code(): string | undefined {
    return this.keyring.code;
  }

  /** Whether the offer had a commitment, so that nobody can have searched for the code. */
  get isCommitted(): boolean {
    return this.#isCommitted;
  }

  get ending(): Ending | undefined {
    return this.#ending;
  }

  /** When to call `tick`. Any other input that comes as late as this times the session out too. */
  get deadline(): number {
    return this.#deadline;
  }

  /** This device's user has confirmed that both screens show the same code. */
  abstract approve(): Step;

  /** Takes whatever a relay delivered as an event, and never throws. */
  receive(input: unknown): Step {
    try {
      return this.whileLive(() => this.#take(input));
    } finally {
      this.keyring.forgetStranger();
    }
  }

  /** The user said no, or cancelled. */
  deny(): Step {
    return this.whileLive(() => this.abortWith('user_denied'));
  }

  /** This device cannot go on, for a reason of its own. */
  abort(): Step {
    return this.whileLive(() => this.abortWith('protocol_error'));
  }

  tick(): Step {
    return this.whileLive(() => sending());
  }

  /**
   * For a relay that rejected the date of one of this session's events: the same ciphertext, signed
   * with the present time. Later events have no jitter either.
   */
  redate(eventId: string): Step {
    return this.whileLive(() => {
      const event = this.#sealed.get(eventId);
      if (!event) throw new PairingUsageError('Only an event of this session can be dated again.');
      this.#usesJitter = false;
      return sending(this.#keep(this.keyring.sign({ ...event, created_at: this.#createdAt() })));
    });
  }

  /**
   * Answers a relay's NIP-42 challenge. After the end, a last message may still need a new
   * connection, and since the session's key is wiped by then, a key made for this one answer signs.
   */
  authenticate(relay: string, challenge: string): PairingEvent {
    const keyring = this.#ending ? new Keyring(this.#randomBytes) : this.keyring;
    const tags = Object.entries({ relay, challenge });
    const created_at = Math.floor(this.#now() / 1000);
    const answer = keyring.sign({ created_at, kind: AUTH_KIND, tags, content: '' });
    if (this.#ending) keyring.wipe();
    return answer;
  }

  toJSON(): { role: Role; state: State; ending: Ending | undefined } {
    return { role: this.#role, state: this.#state, ending: this.#ending };
  }

  /** Handles a valid message, other than `abort`, of a type that the state expects. */
  protected abstract accept(inbound: Inbound): Step;

  /** Lets go of the payload, at any ending. */
  protected abstract forget(): void;

  protected timeOut(): Step {
    return this.abortWith('timeout');
  }

  /** A user's answer can always race the end of the session, so a late input is not a mistake. */
  protected whileLive(handle: () => Step): Step {
    if (this.#ending) return dropping('ended');
    return this.#now() >= this.#deadline ? this.timeOut() : handle();
  }

  protected advance(trigger: Trigger): void {
    const next = this.#nextState(trigger);
    if (!next) {
      throw new PairingUsageError(`A ${this.#role} cannot ${trigger} in state ${this.#state}.`);
    }
    this.#state = next;
    this.#isCommitted ||= next === 'Committing';
  }

  protected restartClock(): void {
    this.#deadline = this.#now() + SESSION_MS;
  }

  protected seal(plaintext: string): PairingEvent {
    return this.#keep(this.keyring.seal(plaintext, this.#createdAt()));
  }

  /** A last message has no jitter, as there will be no key to date it again with. */
  protected sealLast(plaintext: string): PairingEvent {
    this.#usesJitter = false;
    return this.seal(plaintext);
  }

  protected addressToSelf(content: string): PairingEvent {
    const tags = [['p', this.pubkey]];
    const created_at = this.#createdAt();
    return this.#keep(this.keyring.sign({ created_at, kind: PAIRING_KIND, tags, content }));
  }

  protected abortWith(reason: AbortReason): Step {
    // Until an offer has passed, the two devices do not know each other.
    const farewell =
      this.#state === 'Waiting' ? [] : [this.sealLast(writeMessage({ type: 'abort', reason }))];
    const trigger = reason === 'timeout' ? 'timeout' : 'fail';
    return this.end(trigger, { result: 'aborted', reason, by: 'self' }, ...farewell);
  }

  protected end(trigger: Trigger, ending: Ending, ...farewell: PairingEvent[]): Step {
    this.advance(trigger);
    this.#ending = ending;
    this.keyring.wipe();
    this.#sealed.clear();
    this.forget();
    return sending(...farewell);
  }

  #take(input: unknown): Step {
    const inbound = readInbound(input, this.keyring, this.#seenIds);
    if (typeof inbound === 'string') return dropping(inbound);
    const { event, message } = inbound;
    if (!this.#nextState(`receive ${message.type}`)) return dropping('out_of_order');
    if (message.type === 'abort') {
      return this.end('receive abort', { result: 'aborted', reason: message.reason, by: 'peer' });
    }
    const step = this.accept(inbound);
    if (!step.dropped) this.#seenIds.add(event.id);
    return step;
  }

  #keep(event: PairingEvent): PairingEvent {
    this.#sealed.set(event.id, event);
    return event;
  }

  #nextState(trigger: Trigger): State | undefined {
    return TRANSITIONS[this.#role][this.#state]?.[trigger];
  }

  /** A little in the past, so that the date does not tell when each step was taken. */
  #createdAt(): number {
    const jitter = createView(this.#randomBytes(4)).getUint32(0) % MAX_JITTER_SECS;
    return Math.floor(this.#now() / 1000) - (this.#usesJitter ? jitter : 0);
  }
}
