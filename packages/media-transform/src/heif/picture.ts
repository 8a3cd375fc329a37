import type { Refusal } from '@buzz/media-validation';
import type { Removed } from '@buzz/media-validation/clean';
import type { Cicp } from '@buzz/media-validation/codec';

export interface Pixels {
  /** Interleaved, without padding. */
  data: Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;
  width: number;
  height: number;
  channels: 3 | 4;
  premultiplied: boolean;
}

/** The primary image of a HEIF file, with its dimensions as displayed. */
export interface HeifPicture {
  width: number;
  height: number;
  hasAlpha: boolean;
  isDeep: boolean;
  profile: Uint8Array | undefined;
  cicp: Cicp | undefined;
  removed: Removed[];
  /** Absent for AV1, which sharp decodes. */
  pixels: Pixels | undefined;
}

export type HeifAnswer = HeifPicture | { refusal: Refusal };
