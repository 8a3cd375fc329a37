export type { VerifySignature } from '../event.ts';
export type { CloseReason, RelayConnection, RelaySocket } from './connection.ts';
export { DEFAULT_LIMITS, relayInformation, type RelayLimits } from './limits.ts';
export { PairingRelay, type RelayOptions } from './relay.ts';
