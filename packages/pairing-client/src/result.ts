import type { Session } from '@buzz/pairing-core';

/** `unconfirmed` means that no word came back: ask the user to check the other device. */
export type SendResult = 'stored' | 'unconfirmed';

/** What a call resolves to with `detailed: true`. */
export interface PairingResult {
  /** On the device that receives, it is always `stored`. */
  readonly outcome: SendResult;
  /** False if the other device paired without a commitment. */
  readonly isCommitted: boolean;
}

export interface Detail<IsDetailed extends boolean> {
  /** Makes the call resolve to a `PairingResult`. */
  readonly detailed?: IsDetailed;
}

export type Result<IsDetailed extends boolean, Plain> = IsDetailed extends true
  ? PairingResult
  : Plain;

/** `plain` is a sender's outcome, and nothing on a receiver. */
export function resultOf<IsDetailed extends boolean, Plain extends SendResult | void>(
  { detailed }: Detail<IsDetailed>,
  { isCommitted }: Session,
  plain: Plain,
): Result<IsDetailed, Plain> {
  const result = detailed ? { outcome: plain ?? 'stored', isCommitted } : plain;
  return result as Result<IsDetailed, Plain>;
}
