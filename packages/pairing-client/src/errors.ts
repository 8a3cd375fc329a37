import type { Ending } from '@buzz/pairing-core';

/** The `code` of a `PairingError`. The README explains each. */
export type PairingErrorCode =
  // A relay's doing. These have `relay`.
  | 'unreachable'
  | 'not_found'
  | 'refused'
  | 'clock_off'
  | 'too_large'
  | 'disconnected'
  | 'peer_gone'
  // How the session ended.
  | 'expired'
  | 'cancelled'
  | 'user_denied'
  | 'sas_mismatch'
  | 'unsupported_version'
  | 'commit_required'
  | 'not_stored'
  | 'protocol_error';

/** Why a pairing failed. The message states the problem, and holds no secret and no advice. */
export class PairingError extends Error {
  override readonly name = 'PairingError';
  readonly code: PairingErrorCode;
  readonly relay: string | undefined;

  constructor(
    code: PairingErrorCode,
    message: string,
    details: { relay?: string | undefined; cause?: unknown } = {},
  ) {
    super(message, details);
    this.code = code;
    this.relay = details.relay;
  }
}

/** One error for all relays. Its code comes from one that answered, if any did. */
export function combine(errors: readonly PairingError[]): PairingError {
  const telling = errors.find(({ code }) => code !== 'unreachable') ?? errors[0];
  const message = errors.map((error) => error.message).join('\n');
  return new PairingError(telling?.code ?? 'unreachable', message, { relay: telling?.relay });
}

type Abortion = Extract<Ending, { result: 'aborted' }>;

const ABORTIONS: Record<Abortion['reason'], { self: string; peer?: string }> = {
  timeout: {
    self: 'The pairing code expired after two minutes.',
  },
  user_denied: {
    self: 'The pairing was denied on this device.',
    peer: 'The pairing was denied or cancelled on the other device.',
  },
  sas_mismatch: {
    self: 'The two devices disagree about this session, so someone may be interfering.',
  },
  unsupported_version: {
    self: 'The other device uses a version of the pairing protocol that this one does not know.',
  },
  commit_required: {
    self: 'The other device pairs without a commitment, and this one requires it.',
  },
  not_stored: {
    self: 'The secret arrived, but could not be stored.',
    peer: 'The other device received the secret, but could not store it.',
  },
  protocol_error: {
    self: 'This device could not go on with the pairing.',
    peer: 'The other device stopped the pairing because of an error on its side.',
  },
};

export function abortionError(
  { reason, by }: Omit<Abortion, 'result'>,
  cause?: unknown,
): PairingError {
  const wording = ABORTIONS[reason];
  const code = reason === 'timeout' ? 'expired' : reason;
  return new PairingError(code, wording[by] ?? wording.self, { cause });
}

/** A source listens from before its QR code is shown until its session ends, outages aside. */
export function explainAbsentSource(problem: PairingError): PairingError {
  if (problem.code !== 'peer_gone') return problem;
  return new PairingError(
    'expired',
    `No device is waiting on the relay ${problem.relay}. The pairing code has expired or was ` +
      'already used, unless that device is offline.',
    { relay: problem.relay, cause: problem },
  );
}
