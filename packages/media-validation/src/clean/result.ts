import type { ByteSource } from '../byte-source.ts';
import type { ConversionJob } from '../formats/converted/job.ts';
import type { HeifJob, ImageJob, ImageResult } from '../images/job.ts';
import type { Policy, ValidationOptions } from '../policy.ts';
import type { Refusal } from '../refusal.ts';
import type { AcceptedAttachment, AcceptedFile, FileType } from '../verdict.ts';
import type { Disclosure } from './removed.ts';

/** What `clean` takes, besides the options of `validate`. */
export interface CleanOptions extends ValidationOptions {
  /** For a video that may shrink when it is converted. Default, and at least: the video limit. */
  maxOriginalVideoBytes?: number;
  /** Spares a copy of an image, whose bytes are then no longer the original's. */
  takesInput?: boolean;
  /** Where the policy stores a video that some devices cannot play, keep its codec. Default: true. */
  keepsCodec?: boolean;
  /** Runs in place of `cleanImage`, such as to call it on another thread. */
  cleanImage?: (original: Uint8Array, options: CleanOptions) => Promise<ImageResult>;
}

/** The file without its metadata. It has passed the validator. */
export interface Cleaned<
  File extends AcceptedFile = AcceptedFile,
  Content = ByteSource,
> extends Disclosure {
  status: 'cleaned';
  content: Content;
  file: File;
}

/** Copying the compressed data would give a wrong picture, or one that the policy refuses. */
export interface NeedsCodec<
  Job = ImageJob | HeifJob | ConversionJob,
  Content = ByteSource,
> extends Disclosure {
  status: 'needs_codec';
  /** What a codec has to do. */
  job: Job;
  /** The same file in its own format, without metadata. Absent for a format that we cannot strip. */
  stripped?: Content;
  /** The reason to give where no codec is at hand. */
  refusal: Refusal;
}

/** A file that cleaning cannot make acceptable. */
export interface NotCleanable {
  status: 'refused';
  refusal: Refusal;
}

/** A file that no cleaner changes. The policy takes it as it is. */
export interface Untouched {
  status: 'attachment';
  file: AcceptedAttachment;
}

/** What `clean` gives. Its `status` says which of these it is. */
export type CleanResult = Cleaned | NeedsCodec | NotCleanable | Untouched;

/** What becomes of a file inside another, which keeps its format and has no policy to meet. */
export type InnerResult =
  | ({ status: 'cleaned'; content: ByteSource } & Disclosure)
  | { status: 'unchanged' }
  | NotCleanable;

/** What a format's cleaner is told, besides the caller's options. */
export interface CleanContext extends CleanOptions {
  policy: Policy;
  /** What the file was sniffed as. */
  type: FileType;
  /** How many files enclose this one. Inside another file, any loss is worse than a refusal. */
  depth: number;
  /** Cleans a file that this one holds. */
  cleanInside: (input: Uint8Array | ByteSource) => Promise<InnerResult>;
}

/** It may throw `Unreadable` in place of giving a refusal. */
export type Cleaner = (source: ByteSource, context: CleanContext) => Promise<CleanResult>;
