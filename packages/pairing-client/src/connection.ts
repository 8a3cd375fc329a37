import { PAIRING_KIND, type PairingEvent } from '@buzz/pairing-core';
import { refusalFault, signInFault, type Fault } from './relay-errors.ts';
import { Wire, type RelayMessage, type WireOptions } from './wire.ts';

const SUBSCRIPTION_ID = 'pair';
const RESUBSCRIBE_MS = 2000;

/** Relays use both for a client that has yet to sign in. */
const WANTS_SIGN_IN = /^(auth-required|restricted):/i;
/** Our relay says yes to an event that it forwarded before, even if nobody is left to hear it. */
const NO_SUBSCRIBER = /^mute: no live subscriber/;
/** buzz's relay allows a connection six tries, of the same event or not. */
const CONNECTION_USED_UP = /session event limit/i;

/**
 * What a relay said to an event. `unheard` is a yes with a warning that the peer is silent, and
 * `duplicate` is a no from a relay that forwarded it before and never will again.
 */
export type Answer = 'accepted' | 'unheard' | 'duplicate' | Fault;

export interface ConnectionOptions extends Omit<WireOptions, 'onMessage'> {
  readonly pubkey: string;
  readonly authenticate: (relay: string, challenge: string) => PairingEvent;
  readonly onSubscribed: () => void;
  /** The subscription was refused or ended. It will be asked for again. */
  readonly onUnsubscribed: (fault: Fault) => void;
  readonly onEvent: (event: unknown) => void;
  readonly onAnswer: (eventId: string, answer: Answer) => void;
}

interface SignIn {
  readonly challenge: string;
  readonly eventId: string;
  verdict?: { readonly isAccepted: boolean; readonly message: string };
}

/** The conversation on one socket: its subscription, NIP-42, and the answers to events. */
export class RelayConnection {
  readonly #url: string;
  readonly #options: ConnectionOptions;
  readonly #wire: Wire;
  #signIn: SignIn | undefined;
  #isSubscribed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, options: ConnectionOptions) {
    this.#url = url;
    this.#options = options;
    this.#wire = new Wire(url, {
      ...options,
      onOpen: (handshakeMs) => {
        options.onOpen(handshakeMs);
        this.#subscribe();
      },
      onMessage: (message) => this.#receive(message),
      onLost: (fault) => this.#lose(fault),
    });
  }

  publish(event: PairingEvent): void {
    this.#wire.send('EVENT', event);
  }

  /** A relay forwards a known event only once to each subscription. */
  renewSubscription(): void {
    if (!this.#isSubscribed) return;
    this.#unsubscribe();
    this.#subscribe();
  }

  /** For good, so the relay can tell a late device not to wait. */
  leave(): void {
    if (this.#isSubscribed) this.#unsubscribe();
    this.#close();
  }

  #close(): void {
    clearTimeout(this.#timer);
    this.#wire.close();
  }

  #unsubscribe(): void {
    this.#wire.send('CLOSE', SUBSCRIPTION_ID);
  }

  #subscribe(): void {
    clearTimeout(this.#timer);
    const filter = { kinds: [PAIRING_KIND], '#p': [this.#options.pubkey] };
    this.#wire.send('REQ', SUBSCRIPTION_ID, filter);
  }

  #receive(message: RelayMessage): void {
    if (message[0] === 'AUTH') return this.#answerChallenge(message[1]);
    if (message[0] === 'OK') return this.#receiveOk(message[1], message[2], message[3] ?? '');
    if (message[1] !== SUBSCRIPTION_ID) return;
    if (message[0] === 'EVENT') return this.#options.onEvent(message[2]);
    clearTimeout(this.#timer);
    this.#isSubscribed = message[0] === 'EOSE';
    if (message[0] === 'EOSE') return this.#options.onSubscribed();
    this.#timer = setTimeout(() => this.#subscribe(), RESUBSCRIBE_MS);
    this.#options.onUnsubscribed(this.#explain(message[2] ?? ''));
  }

  /** At once, and not when it is first needed: by then the session's key may be wiped. */
  #answerChallenge(challenge: string): void {
    if (challenge === this.#signIn?.challenge) return;
    const event = this.#options.authenticate(this.#url, challenge);
    this.#signIn = { challenge, eventId: event.id };
    this.#wire.send('AUTH', event);
  }

  #receiveOk(id: string, isAccepted: boolean, message: string): void {
    const { onAnswer } = this.#options;
    if (id === this.#signIn?.eventId) {
      this.#signIn.verdict = { isAccepted, message };
      // Its EOSE also starts the events again.
      this.#subscribe();
    } else if (isAccepted && !NO_SUBSCRIBER.test(message)) {
      onAnswer(id, message.startsWith('mute:') ? 'unheard' : 'accepted');
    } else if (CONNECTION_USED_UP.test(message)) {
      const fault: Fault = { ...this.#explain(message), outlook: 'routine' };
      onAnswer(id, fault);
      this.#lose(fault);
    } else {
      onAnswer(id, message.startsWith('duplicate') ? 'duplicate' : this.#explain(message));
    }
  }

  #explain(refusal: string): Fault {
    const fault = refusalFault(this.#url, refusal);
    if (!this.#signIn || !WANTS_SIGN_IN.test(refusal)) return fault;
    const { verdict } = this.#signIn;
    if (!verdict) return { ...fault, outlook: 'routine' };
    if (!verdict.isAccepted) return signInFault(this.#url, verdict.message);
    // It may be a late answer to what was sent before the sign-in. If it recurs, the key is no use.
    return fault.outlook === 'passing' ? { ...fault, outlook: 'doubtful' } : fault;
  }

  #lose(fault: Fault): void {
    this.#isSubscribed = false;
    this.#close();
    this.#options.onLost(fault);
  }
}
