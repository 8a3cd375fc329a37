export { toByteSource, type ByteSource } from './byte-source.ts';
export type { Format } from './format.ts';
export { validateImage } from './images/validate.ts';
export { buzz, policies, policyOf, standard } from './policies.ts';
export type { Allowance, ByteLimits, Policy, ValidationOptions } from './policy.ts';
export { findPrivateKey, type PrivateKeyKind } from './private-key.ts';
export type { Refusal, RefusalCode } from './refusal.ts';
export { HEAD_BYTES, sniff } from './sniff/sniff.ts';
export { refusalByType, servingOf } from './type-policy.ts';
export { screen, validate, type Screening } from './validate.ts';
export type {
  AcceptedAttachment,
  AcceptedAudio,
  AcceptedFile,
  AcceptedImage,
  AcceptedVideo,
  FileType,
  Verdict,
} from './verdict.ts';
