import type { ByteSource } from './byte-source.ts';
import type { Cleaner } from './clean/result.ts';
import type { ByteLimits, Rules } from './policy.ts';
import type { AcceptedFile, FileType, Verdict } from './verdict.ts';

/** All that the rest of the project knows about one kind of file. */
export interface Format {
  /** As people call it, such as `PNG`. A policy's `stores` uses this name. */
  name: string;
  /** Images, video and audio are shown in the browser. Attachments are downloads. */
  kind: AcceptedFile['kind'];
  /** What `sniff` may call such a file. A stored file gets the first, unless `validate` says otherwise. */
  types: readonly [FileType, ...FileType[]];
  /** The size limit that applies, where it is not that of the kind. */
  limit?: keyof ByteLimits;
  /**
   * Knows the format by a file's first bytes. No two formats may claim one file. Without this, or
   * where it gives nothing, a general table of signatures names the file.
   */
  recognise?: (head: Uint8Array) => FileType | undefined;
  /** No text starts as this format does, so what `recognise` says needs no second look. */
  hasBinarySignature?: true;
  /** Checks a file against the allowlist. A picture, video or sound without this is never stored. */
  validate?: (source: ByteSource, rules: Rules, type: FileType) => Promise<Verdict>;
  /** Loads the cleaner with a dynamic import, so that only those who clean this format pay for it. */
  loadCleaner?: () => Promise<Cleaner>;
}
