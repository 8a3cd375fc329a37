import { PairingError, type PairingErrorCode } from '@buzz/pairing-client';
import { PairingUsageError } from '@buzz/pairing-core';
import { PairingUriError, type PairingUriProblem } from '@buzz/pairing-qr';

/** Something for the user to fix. The message is printed as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const START_AGAIN = 'Start again with a new code.';

/** What someone at a terminal can do about a problem that the libraries name. */
const ADVICE: Partial<Record<PairingErrorCode | PairingUriProblem, string>> = {
  unreachable: 'Check the address, its port, and whether it takes ws:// or wss://.',
  not_found: 'Check the path: a pair relay behind a proxy is often at /pair.',
  refused: 'Try again soon, or use another relay.',
  clock_off: "Check this device's clock.",
  peer_gone: START_AGAIN,
  expired: START_AGAIN,
  sas_mismatch: START_AGAIN,
  commit_required: 'Update the other device, or leave out --require-commit.',
  wrong_direction:
    '`buzz-pair target` takes a code that offers a secret, and `buzz-pair send` one that asks for it.',
};

/** The `reason` for scripts, and the message for people. */
export function explain(error: unknown): [reason: string, message: string] {
  if (error instanceof PairingError || error instanceof PairingUriError) {
    const { code, message, cause } = error;
    const detail = code === 'not_stored' && cause instanceof Error ? cause.message : ADVICE[code];
    const isBadUri = error instanceof PairingUriError && code !== 'commit_required';
    return [isBadUri ? 'bad_uri' : code, detail ? `${message} ${detail}` : message];
  }
  // The payload is the only thing of the user's that can cause a usage error.
  if (error instanceof InputError || error instanceof PairingUsageError)
    return ['bad_input', error.message];
  return ['error', String(error)];
}
