import * as z from 'zod/mini';
import {
  closeFault,
  connectionError,
  relayError,
  type Fault,
  type SocketClose,
} from './relay-errors.ts';

/** A little more than the largest event that NIP-44 allows. */
const MAX_MESSAGE_LENGTH = 100_000;

/** The silence after which a connection is probed: at rest, and when an event awaits its answer. */
const QUIET_MS = 4000;
const QUIET_AFTER_EVENT_MS = 1000;
/** How long a probe may go unanswered, on top of the time that it took to connect. */
export const PATIENCE_MS = 5000;

// Browsers cannot ping. Every relay answers this, if only to refuse it, and no event matches it.
const PROBE_ID = 'alive';
const PROBE = ['REQ', PROBE_ID, { ids: ['0'.repeat(64)], limit: 1 }];

const relayMessage = z.union([
  z.tuple([z.literal('EVENT'), z.string(), z.unknown()], z.unknown()),
  z.tuple([z.literal('EOSE'), z.string()], z.unknown()),
  z.tuple([z.literal('CLOSED'), z.string(), z.optional(z.string())], z.unknown()),
  z.tuple([z.literal('OK'), z.string(), z.boolean(), z.optional(z.string())], z.unknown()),
  z.tuple([z.literal('AUTH'), z.string()], z.unknown()),
]);

export type RelayMessage = z.infer<typeof relayMessage>;

/** The part of the WebSocket API that browsers, Node 22 and the `ws` package have in common. */
interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'error', listener: (event: object) => void): void;
  addEventListener(type: 'close', listener: (event: SocketClose) => void): void;
}

/** The browser's `WebSocket`, or one like it. */
export type WebSocketConstructor = new (url: string) => Socket;

export interface WireOptions {
  readonly WebSocket: WebSocketConstructor;
  readonly connectMs: number;
  readonly onOpen: (handshakeMs: number) => void;
  readonly onMessage: (message: RelayMessage) => void;
  /** Called at most once, and not after `close`. */
  readonly onLost: (fault: Fault) => void;
}

/** One WebSocket that carries NIP-01 messages, and notices if it dies without closing. */
export class Wire {
  readonly #url: string;
  readonly #options: WireOptions;
  readonly #startedAt = Date.now();
  #socket: Socket | undefined;
  #handshakeMs: number | undefined;
  #unansweredBytes = 0;
  #isProbing = false;
  #isClosed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, options: WireOptions) {
    this.#url = url;
    this.#options = options;
    this.#after(options.connectMs, () => this.#failToConnect('it does not answer'));
    try {
      this.#listen((this.#socket = new options.WebSocket(url)));
    } catch (error) {
      // A browser throws for ws:// on an https page, for one.
      this.#after(0, () => this.#failToConnect(messageOf(error)));
    }
  }

  send(...message: unknown[]): void {
    if (this.#isClosed) return;
    const frame = JSON.stringify(message);
    if (message[0] === 'EVENT') {
      this.#unansweredBytes = frame.length;
      if (!this.#isProbing) this.#watch(QUIET_AFTER_EVENT_MS + (this.#handshakeMs ?? 0));
    }
    this.#socket?.send(frame);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#socket?.close();
  }

  #listen(socket: Socket): void {
    socket.addEventListener('open', () => {
      if (this.#isClosed) return;
      this.#handshakeMs = Date.now() - this.#startedAt;
      this.#watch();
      this.#options.onOpen(this.#handshakeMs);
    });
    socket.addEventListener('message', ({ data }) => this.#receive(data));
    socket.addEventListener('error', (event) => {
      if (this.#handshakeMs === undefined) this.#failToConnect(messageOf(event));
    });
    socket.addEventListener('close', (close) => {
      this.#lose(closeFault(this.#url, close, this.#unansweredBytes));
    });
  }

  #receive(data: unknown): void {
    if (this.#isClosed) return;
    this.#watch();
    const message = readRelayMessage(data);
    if (!message) return;
    if (message[0] === 'OK') this.#unansweredBytes = 0;
    if (message[0] === 'EOSE' && message[1] === PROBE_ID) this.send('CLOSE', PROBE_ID);
    else this.#options.onMessage(message);
  }

  #watch(quietMs = QUIET_MS): void {
    this.#isProbing = false;
    this.#after(quietMs, () => {
      this.#isProbing = true;
      this.send(...PROBE);
      this.#after(PATIENCE_MS + (this.#handshakeMs ?? 0), () => {
        const error = relayError(this.#url, 'disconnected', 'has stopped answering');
        this.#lose({ error, outlook: 'passing' });
      });
    });
  }

  #failToConnect(detail: string): void {
    this.#lose({ error: connectionError(this.#url, detail), outlook: 'passing' });
  }

  #lose(fault: Fault): void {
    if (this.#isClosed) return;
    this.close();
    this.#options.onLost(fault);
  }

  #after(milliseconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}

function readRelayMessage(data: unknown): RelayMessage | undefined {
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
