import type { ByteSource } from '../byte-source.ts';
import type { Refusal } from '../refusal.ts';
import type { AcceptedImage, AcceptedVideo } from '../verdict.ts';
import type { Removed } from './removed.ts';

/** The result has passed the validator. */
export interface Cleaned<File extends AcceptedImage | AcceptedVideo, Content = ByteSource> {
  status: 'cleaned';
  content: Content;
  file: File;
  removed: Removed[];
}

/** Copying the compressed data would give a wrong picture, or one that the policy refuses. */
export interface NeedsCodec<Job> {
  status: 'needs_codec';
  /** What a codec has to do. */
  job: Job;
  /** What doing so will remove. */
  removed: Removed[];
  /** The reason to give where no codec is at hand. */
  refusal: Refusal;
}

export interface NotCleanable {
  status: 'refused';
  refusal: Refusal;
}
