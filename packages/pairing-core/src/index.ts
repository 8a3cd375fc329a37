export {
  deriveCode,
  deriveCommitment,
  derivePubkey,
  deriveSasInput,
  deriveSessionId,
  deriveSharedSecret,
  deriveTranscriptHash,
} from './derive.ts';
export { PairingUsageError } from './errors.ts';
export { PAIRING_KIND, type PairingEvent } from './event.ts';
export { MAX_PAYLOAD_BYTES, type AbortReason, type Payload } from './messages.ts';
export type { Session, SessionOptions } from './session.ts';
export { SourceSession, type SourceOptions } from './source.ts';
export type { DropReason, Ending, Step } from './step.ts';
export { TargetSession, type TargetOptions } from './target.ts';
export { TRANSITIONS, type State } from './transitions.ts';
