/** The `code` of a `PairingUriError`. */
export type PairingUriProblem =
  | 'too_long'
  | 'not_a_pairing_uri'
  | 'unsupported_version'
  | 'bad_pubkey'
  | 'bad_secret'
  | 'no_relay'
  | 'bad_relay'
  // A session throws these two, for a sound URI that is not the kind that it expects.
  | 'wrong_direction'
  | 'commit_required';

/** The message quotes no part of the URI: in a mangled one, any part may hold the secret. */
export class PairingUriError extends Error {
  override readonly name = 'PairingUriError';
  readonly code: PairingUriProblem;

  constructor(code: PairingUriProblem, message: string) {
    super(message);
    this.code = code;
  }
}
