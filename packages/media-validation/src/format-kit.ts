// For a package that adds formats, as @buzz/media-documents does.
export { concatenate, readAll, sliceOf } from './byte-source.ts';
export { Removals, type NoteRemoval } from './clean/removed.ts';
export type { CleanContext, Cleaner, InnerResult } from './clean/result.ts';
export type { Rules } from './policy.ts';
export { refusal, Unreadable } from './refusal.ts';
