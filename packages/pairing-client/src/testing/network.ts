import { PairingRelay, type RelayLimits } from '@buzz/pairing-core/relay';
import { schnorr } from '@noble/curves/secp256k1.js';
import { onTestFinished, vi } from 'vitest';

type Frame = [verb: string, ...rest: unknown[]];

interface RelayBehaviour {
  limits?: Partial<RelayLimits>;
  clockOffsetMs?: number;
  latencyMs?: number;
  /** Sees each frame from a client first. It returns true to keep the frame from the relay. */
  intercept?: (frame: Frame, socket: SimulatedSocket) => boolean;
}

interface Host extends RelayBehaviour {
  relay: PairingRelay;
}

class SimulatedSocket extends EventTarget {
  readonly sent: Frame[] = [];
  isClosed = false;
  readonly #host: Host | undefined;
  #connection: ReturnType<PairingRelay['connect']> | undefined;

  /** Without a host, the connection hangs, as behind a firewall that drops packets. */
  constructor(host: Host | undefined) {
    super();
    this.#host = host;
    if (!host) return;
    this.#later(() => {
      this.#connection = host.relay.connect({
        send: (text) => this.reply(text),
        ping: () => this.#later(() => this.#connection?.receivePong()),
        close: (reason) => this.cut(1008, reason),
      });
      this.dispatchEvent(new Event('open'));
    });
  }

  send(text: string) {
    const frame = JSON.parse(text);
    this.sent.push(frame);
    this.#later(() => this.#host?.intercept?.(frame, this) || this.#connection?.receive(text));
  }

  close() {
    this.isClosed = true;
    this.cut(1005);
  }

  reply(data: unknown) {
    this.#later(() => this.dispatchEvent(new MessageEvent('message', { data })));
  }

  cut(code = 1006, reason = '') {
    this.#later(() => {
      this.#connection?.disconnect();
      this.dispatchEvent(Object.assign(new Event('close'), { code, reason }));
    });
  }

  #later(action: () => unknown) {
    setTimeout(action, this.#host?.latencyMs ?? 10);
  }
}

/** The real relay's rules behind simulated sockets, on vitest's clock. */
export function simulatedNetwork(relays: Record<string, RelayBehaviour>) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const hosts = new Map<string, Host>();
  for (const [url, behaviour] of Object.entries(relays)) {
    const now = () => Date.now() + (behaviour.clockOffsetMs ?? 0);
    const relay = new PairingRelay({ verifySignature: schnorr.verify, now, ...behaviour });
    hosts.set(url, { ...behaviour, relay });
    setInterval(() => relay.tick(), 1000);
  }

  /** A WebSocket class for one device, and the sockets that the device has opened with it. */
  return function device() {
    const sockets: SimulatedSocket[] = [];
    class WebSocket extends SimulatedSocket {
      constructor(url: string) {
        super(hosts.get(url));
        sockets.push(this);
      }
    }
    return { WebSocket, sockets };
  };
}
