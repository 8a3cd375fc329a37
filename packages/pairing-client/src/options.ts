import type { PairingError } from './errors.ts';
import type { WebSocketConstructor } from './socket.ts';

/** How things stand with the relays, taken together. The pairing goes on in every state. */
export type ConnectionStatus =
  | { readonly state: 'connecting' | 'connected' }
  /** `retrying`: no relay is working. `waiting_for_peer`: one is, but the other device is not on it. */
  | { readonly state: 'retrying' | 'waiting_for_peer'; readonly problem: PairingError };

export interface PairingOptions {
  /** The browser's `WebSocket`, or the one from the `ws` package. */
  readonly WebSocket: WebSocketConstructor;
  /**
   * Say what is being authorized, show the code, and ask whether the other device shows the same.
   * Anything but `true` is a denial. If the session ends first, `signal` fires: close the prompt.
   * That is at `expiresAt` at the latest, in milliseconds since 1970.
   */
  readonly confirm: (
    code: string,
    signal: AbortSignal,
    expiresAt: number,
  ) => boolean | Promise<boolean>;
  /** Hears of each change of state. */
  readonly onStatus?: (status: ConnectionStatus) => void;
  /** Hears of each relay that fails while another still works. */
  readonly onRelayError?: (error: PairingError) => void;
  /** Cancels the pairing, and tells the other device. */
  readonly signal?: AbortSignal;
}
