import type { Cleaned, NeedsCodec, NotCleanable } from '../clean/result.ts';
import type { Cicp } from '../metadata/cicp.ts';
import type { Orientation } from '../metadata/exif.ts';
import type { AcceptedImage, Dimensions } from '../verdict.ts';
import type { Coding } from './stripped.ts';

/** A still image that needs a decoder. The dimensions are as stored, before it is turned. */
export interface ImageJob extends Dimensions {
  kind: 'image';
  /** For the decoder: only allowed structure, and the colour profile if that has an effect. */
  source: Uint8Array;
  coding: Coding;
  orientation: Orientation;
  convertsColours: boolean;
  /** The colour space, where code points name it and no profile does. */
  cicp: Cicp | undefined;
  /** Whole chunks that go after the header of the new PNG. */
  pngChunks: Uint8Array[];
  /** The end marker was missing, so only a decoder can tell whether the picture is whole. */
  lackedEnd: boolean;
}

export type ImageResult =
  | Cleaned<AcceptedImage, Uint8Array>
  | NeedsCodec<ImageJob, Uint8Array>
  | NotCleanable;
