import type { Payload } from '@buzz/pairing-core';
import type { PairingError } from './errors.ts';
import type { WebSocketConstructor } from './wire.ts';

/** How things stand with the relays, taken together. The pairing goes on in every state. */
export type ConnectionStatus =
  | { readonly state: 'connecting' | 'connected' }
  /** `retrying`: no relay is working. `waiting_for_peer`: one is, but the other device is not on it. */
  | { readonly state: 'retrying' | 'waiting_for_peer'; readonly problem: PairingError };

/** What every call takes. Any callback may be asynchronous, and one that fails ends the pairing. */
export interface PairingOptions {
  /** The browser's `WebSocket`, or the one from the `ws` package. */
  readonly WebSocket: WebSocketConstructor;
  /**
   * Say what is being authorized, show the code, and ask whether the other device shows the same.
   * Anything but `true` is a denial. If the session ends first, `signal` fires: close the prompt.
   * That is at `expiresAt` at the latest, in milliseconds since 1970. `isCommitted` is false if
   * the other device pairs without a commitment, so that the code could have been searched for.
   */
  readonly confirm: (
    code: string,
    signal: AbortSignal,
    expiresAt: number,
    isCommitted: boolean,
  ) => boolean | Promise<boolean>;
  /** Refuses a device that pairs without a commitment, such as the apps of Block's buzz. */
  readonly requireCommit?: boolean | undefined;
  /** Hears of each change of state. */
  readonly onStatus?: (status: ConnectionStatus) => unknown;
  /** Hears of each relay that fails while another still works. */
  readonly onRelayError?: (error: PairingError) => unknown;
  /** Cancels the pairing, and tells the other device. */
  readonly signal?: AbortSignal;
}

/** For the device that shows the QR code. */
export interface Showing {
  readonly relays: readonly string[];
  /** Show this as a QR code. `expiresAt` is in milliseconds since 1970. */
  readonly showUri: (uri: string, expiresAt: number) => unknown;
}

/** For the device that scans it. */
export interface Scanning {
  /** As scanned or pasted. */
  readonly uri: string;
  /** Used in place of the URI's relays, where this device knows one by another address. */
  readonly relay?: string | undefined;
}

/** For the device that has the secret. */
export interface Sending {
  readonly payload: Payload;
  /** Asks a relay for its size limit, if the payload is large. The default is the global one. */
  readonly fetch?: (
    url: string,
    request: { headers: Record<string, string>; redirect: 'error'; signal: AbortSignal },
  ) => Promise<{ json(): Promise<unknown> }>;
}

/** For the device that gets the secret. */
export interface Receiving {
  /** Called at most once. The sender hears of success only after this returns. */
  readonly store: (payload: Payload) => unknown;
}
