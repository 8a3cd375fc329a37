// For a package that adds formats, as @buzz/media-documents does.
export { concatenate, readAll, readTail, sliceOf } from './byte-source.ts';
export {
  ascii,
  hasAscii,
  haveSameBytes,
  indexOfAscii,
  isAllZero,
  u16le,
  u32le,
  viewOf,
} from './bytes.ts';
export { Removals, type NoteRemoval } from './clean/removed.ts';
export type { CleanContext, Cleaner, InnerResult } from './clean/result.ts';
export { join } from './join.ts';
export { noteXmp } from './metadata/xmp.ts';
export { policyInside } from './policies.ts';
export { formatOf, type Rules } from './policy.ts';
export { refusal, Unreadable } from './refusal.ts';
