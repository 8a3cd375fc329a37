import { PairingRelay, type RelayLimits } from '@buzz/pairing-core/relay';
import { verifySchnorr } from 'tiny-secp256k1';
import { onTestFinished, vi } from 'vitest';

export type Frame = [verb: string, ...rest: unknown[]];

/** Which ends learn that a connection is gone. The others go on writing into it. */
export const CUTS = ['both', 'device', 'relay', 'neither'] as const;
export type Cut = (typeof CUTS)[number];

export interface RelayBehaviour {
  limits?: Partial<RelayLimits>;
  clockOffsetMs?: number;
  latencyMs?: number;
  /** Nothing listens on its port. */
  isDown?: boolean;
  /** Sees each frame from a client first. It returns true to keep the frame from the relay. */
  intercept?: (frame: Frame, socket: SimulatedSocket) => boolean;
}

interface Host extends RelayBehaviour {
  relay: PairingRelay;
}

/** Sees each frame arrive, at either end. If it cuts the socket, the frame is lost. */
export type Tap = (frame: Frame, socket: SimulatedSocket, to: 'relay' | 'device') => unknown;

export class SimulatedSocket extends EventTarget {
  readonly sent: Frame[] = [];
  isClosed = false;
  #isCut = false;
  readonly #host: Host | undefined;
  readonly #tap: Tap | undefined;
  #connection: ReturnType<PairingRelay['connect']> | undefined;

  /** Without a host, the connection hangs, as behind a firewall that drops packets. */
  constructor(host: Host | undefined, tap?: Tap) {
    super();
    this.#host = host;
    this.#tap = tap;
    if (host) this.#carry(() => this.#open(host));
  }

  send(text: string) {
    const frame = JSON.parse(text);
    this.sent.push(frame);
    this.#carry(() => {
      this.#tap?.(frame, this, 'relay');
      if (!this.#isCut && !this.#host?.intercept?.(frame, this)) this.#connection?.receive(text);
    });
  }

  close() {
    this.isClosed = true;
    this.hangUp(1005);
  }

  reply(data: unknown) {
    this.#carry(() => {
      this.#tap?.(JSON.parse(String(data)), this, 'device');
      if (!this.#isCut) this.dispatchEvent(new MessageEvent('message', { data }));
    });
  }

  /** In good order, after the frames that are on their way. */
  hangUp(code = 1006, reason = '') {
    this.#carry(() => this.cut('both', code, reason));
  }

  cut(knownTo: Cut, code = 1006, reason = '') {
    this.#isCut = true;
    if (knownTo === 'both' || knownTo === 'relay') this.#connection?.disconnect();
    if (knownTo === 'both' || knownTo === 'device') {
      this.dispatchEvent(Object.assign(new Event('close'), { code, reason }));
    }
  }

  #open({ relay, isDown }: Host) {
    if (isDown) {
      this.dispatchEvent(Object.assign(new Event('error'), { message: 'ECONNREFUSED' }));
      return;
    }
    this.#connection = relay.connect({
      send: (text) => this.reply(text),
      ping: () => this.#carry(() => this.#connection?.receivePong()),
      close: (reason) => this.hangUp(1008, reason),
    });
    this.dispatchEvent(new Event('open'));
  }

  #carry(action: () => unknown) {
    setTimeout(() => this.#isCut || action(), this.#host?.latencyMs ?? 10);
  }
}

const verifySignature = (signature: Uint8Array, message: Uint8Array, pubkey: Uint8Array) =>
  verifySchnorr(message, pubkey, signature);

/** The real relay's rules behind simulated sockets, on vitest's clock. */
export function simulatedNetwork(relays: Record<string, RelayBehaviour>) {
  vi.useFakeTimers({ now: 1_800_000_000_000 }).clearAllTimers();
  onTestFinished(() => void vi.useRealTimers());
  const hosts = new Map<string, Host>();
  for (const [url, behaviour] of Object.entries(relays)) {
    const now = () => Date.now() + (behaviour.clockOffsetMs ?? 0);
    const relay = new PairingRelay({ verifySignature, now, ...behaviour });
    hosts.set(url, Object.assign(behaviour, { relay }));
    setInterval(() => relay.tick(), 1000);
  }

  /** A WebSocket class for one device, and the sockets that the device has opened with it. */
  return function device(tap?: Tap) {
    const sockets: SimulatedSocket[] = [];
    let backAt = 0;
    class WebSocket extends SimulatedSocket {
      constructor(url: string) {
        super(Date.now() < backAt ? undefined : hosts.get(url), tap);
        sockets.push(this);
      }
    }
    /** Loses every connection, and makes new ones hang, for so long. */
    function leave(seconds: number, knownTo: Cut) {
      backAt = Date.now() + seconds * 1000;
      for (const socket of sockets) socket.cut(knownTo);
    }
    return { WebSocket, sockets, leave };
  };
}
