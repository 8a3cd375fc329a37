/**
 * A mistake by the calling code, which leaves the session as it was. Nothing that a peer or a relay
 * sends ever throws: it is reported in `Step.dropped`.
 */
export class PairingUsageError extends Error {
  override readonly name = 'PairingUsageError';
}
