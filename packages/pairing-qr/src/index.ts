export { PairingUriError, type PairingUriProblem } from './errors.ts';
export { isRelayUrl } from './relay-url.ts';
export { formatPairingUri, parsePairingUri, type PairingUri } from './uri.ts';
