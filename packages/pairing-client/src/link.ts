import { PAIRING_KIND, type PairingEvent } from '@buzz/pairing-core';
import * as z from 'zod/mini';
import type { PairingError } from './errors.ts';
import { closeError, connectionError, refusalError, relayError } from './relay-errors.ts';
import type { Socket, WebSocketConstructor } from './socket.ts';

const ANSWER_SECS = 30;
const SUBSCRIPTION_ID = 'pair';
/** A little more than the largest event that NIP-44 allows. */
const MAX_MESSAGE_LENGTH = 100_000;

const relayMessage = z.union([
  z.tuple([z.literal('EVENT'), z.literal(SUBSCRIPTION_ID), z.unknown()], z.unknown()),
  z.tuple([z.literal('EOSE'), z.literal(SUBSCRIPTION_ID)], z.unknown()),
  z.tuple([z.literal('CLOSED'), z.literal(SUBSCRIPTION_ID), z.optional(z.string())], z.unknown()),
  z.tuple([z.literal('OK'), z.string(), z.boolean(), z.optional(z.string())], z.unknown()),
]);

export interface LinkOptions {
  readonly WebSocket: WebSocketConstructor;
  readonly pubkey: string;
  readonly onEvent: (event: unknown) => void;
  /** Called once, when the link can no longer be used, unless that is because of `close`. */
  readonly onLost: (error: PairingError) => void;
}

interface Question {
  readonly bytes: number;
  readonly settle: (error?: PairingError) => void;
}

/** One connection to one relay, with one subscription. Its promises reject with `PairingError`. */
export class RelayLink {
  readonly url: string;
  readonly #options: LinkOptions;
  /** What the relay has yet to answer, by the id of the event or the subscription. */
  readonly #questions = new Map<string, Question>();
  /** What was sent and not refused. By content, which an event keeps when it is dated again. */
  readonly #carried = new Set<string>();
  #socket: Socket | undefined;
  #isOpen = false;
  #failure: PairingError | undefined;

  constructor(url: string, options: LinkOptions) {
    this.url = url;
    this.#options = options;
  }

  /** Connects, and resolves once the relay has confirmed the subscription. */
  subscribe(): Promise<void> {
    const filter = { kinds: [PAIRING_KIND], '#p': [this.#options.pubkey] };
    return this.#ask(SUBSCRIPTION_ID, 0, () => {
      const socket = new this.#options.WebSocket(this.url);
      this.#socket = socket;
      socket.addEventListener('open', () => {
        this.#isOpen = true;
        socket.send(JSON.stringify(['REQ', SUBSCRIPTION_ID, filter]));
      });
      socket.addEventListener('message', ({ data }) => this.#receive(data));
      socket.addEventListener('error', (event) => {
        if (!this.#isOpen) this.fail(connectionError(this.url, messageOf(event)));
      });
      socket.addEventListener('close', (close) => {
        const sizes = [...this.#questions.values()].map(({ bytes }) => bytes);
        this.fail(closeError(this.url, close, Math.max(0, ...sizes)));
      });
    });
  }

  /** Resolves once the relay has taken the event. */
  async publish(event: PairingEvent): Promise<void> {
    if (this.#failure) throw this.#failure;
    const frame = JSON.stringify(['EVENT', event]);
    this.#carried.add(event.content);
    await this.#ask(event.id, frame.length, () => this.#socket?.send(frame)).catch(
      (error: PairingError) => {
        // A link that fails before the answer leaves open what became of the event.
        const isRefusal = error !== this.#failure || error.code === 'too_large';
        if (isRefusal) this.#carried.delete(event.content);
        throw error;
      },
    );
  }

  mayHaveCarried(event: PairingEvent): boolean {
    return this.#carried.has(event.content);
  }

  fail(error: PairingError): void {
    if (this.#end(error)) this.#options.onLost(error);
  }

  close(): void {
    this.#end(relayError(this.url, 'disconnected', 'is no longer needed'));
  }

  #end(error: PairingError): boolean {
    if (this.#failure) return false;
    this.#failure = error;
    for (const { settle } of this.#questions.values()) settle(error);
    this.#socket?.close();
    return true;
  }

  #ask(id: string, bytes: number, send: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const code = id === SUBSCRIPTION_ID ? 'unreachable' : 'disconnected';
        this.fail(relayError(this.url, code, `did not answer within ${ANSWER_SECS} s`));
      }, ANSWER_SECS * 1000);
      const settle = (error?: PairingError): void => {
        clearTimeout(timer);
        this.#questions.delete(id);
        if (error) reject(error);
        else resolve();
      };
      this.#questions.set(id, { bytes, settle });
      try {
        send();
      } catch (error) {
        // A browser throws for ws:// on an https page, for one.
        this.fail(connectionError(this.url, messageOf(error)));
      }
    });
  }

  #receive(data: unknown): void {
    const message = this.#failure ? undefined : readRelayMessage(data);
    switch (message?.[0]) {
      case 'EVENT':
        return this.#options.onEvent(message[2]);
      case 'EOSE':
        return this.#questions.get(SUBSCRIPTION_ID)?.settle();
      case 'CLOSED':
        return this.fail(refusalError(this.url, message[2] ?? ''));
      case 'OK': {
        const [, id, isAccepted, reason = ''] = message;
        // buzz's relay says `false` to an event that it has already forwarded.
        const isTaken = isAccepted || reason.startsWith('duplicate');
        return this.#questions
          .get(id)
          ?.settle(isTaken ? undefined : refusalError(this.url, reason));
      }
      case undefined:
    }
  }
}

function readRelayMessage(data: unknown): z.infer<typeof relayMessage> | undefined {
  if (typeof data !== 'string' || data.length > MAX_MESSAGE_LENGTH) return undefined;
  try {
    return relayMessage.parse(JSON.parse(data));
  } catch {
    return undefined;
  }
}

function messageOf(problem: unknown): string {
  return z.object({ message: z.string() }).safeParse(problem).data?.message ?? '';
}
