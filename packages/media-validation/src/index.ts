export { toByteSource, type ByteSource } from './byte-source.ts';
export { validateImage } from './images/validate.ts';
export {
  DEFAULT_MAX_BYTES,
  MAX_PIXELS,
  type ByteLimits,
  type ValidationOptions,
} from './limits.ts';
export type { Refusal, RefusalCode } from './refusal.ts';
export { HEAD_BYTES, sniff } from './sniff/sniff.ts';
export { refusalByType } from './type-policy.ts';
export { screen, validate, type Screening } from './validate.ts';
export type {
  AcceptedAttachment,
  AcceptedFile,
  AcceptedImage,
  AcceptedVideo,
  FileType,
  Verdict,
} from './verdict.ts';
