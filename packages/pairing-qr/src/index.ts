export { PairingUriError, type PairingUriProblem } from './errors.ts';
export { formatPairingUri, isRelayUrl, parsePairingUri, type PairingUri } from './uri.ts';
