import type { PairingEvent } from './event.ts';
import type { Flaw } from './inbound.ts';
import type { AbortReason, Payload } from './messages.ts';

/** Why a session ignored an input. */
export type DropReason = Flaw | 'out_of_order' | 'wrong_session_id' | 'ended';

/** What the caller must do after an input. */
export interface Step {
  /** Events to publish, in this order. */
  readonly send: readonly PairingEvent[];
  /** On the receiver, in at most one step of a session: store it, then call `complete`. */
  readonly payload?: Payload;
  /** Why the input was ignored. For local diagnosis only: the sender must not learn it. */
  readonly dropped?: DropReason;
}

/** How a session ended. */
export type Ending =
  | { readonly result: 'completed' }
  /** The sender sent the payload and heard nothing more. The receiver may well have it. */
  | { readonly result: 'unconfirmed' }
  | {
      readonly result: 'aborted';
      readonly reason: AbortReason | 'unsupported_version' | 'not_stored' | 'commit_required';
      readonly by: 'self' | 'peer';
    };

export function sending(...events: PairingEvent[]): Step {
  return { send: events };
}

export function dropping(reason: DropReason): Step {
  return { send: [], dropped: reason };
}
