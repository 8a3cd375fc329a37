import type { Rules } from '../policy.ts';
import type { Refusal } from '../refusal.ts';
import type { Cicp } from '../metadata/cicp.ts';
import type { ProfileEffect } from '../metadata/icc.ts';
import type { Part } from '../join.ts';
import type { Orientation } from '../metadata/exif.ts';
import type { NoteRemoval } from '../clean/removed.ts';

/** How the original is stored, so that new pixels lose no more than it did. */
export interface Coding {
  format: 'jpeg' | 'png' | 'webp' | 'lossless-webp';
  isGrey?: boolean;
  has16Bits?: boolean;
  hasFullChroma?: boolean;
  /** Decodes row by row, in little memory. */
  isSequential?: boolean;
}

/** A picture's compressed data without the rest, and what the rest said about showing it. */
export interface Stripped {
  /** Where there are `parts`, it lacks the data that was just searched for markers, and validates as they do. */
  bytes: Uint8Array;
  parts?: Part[];
  coding: Coding;
  isAnimated: boolean;
  orientation: Orientation;
  /** Present where the colours are not sRGB. */
  colour?: {
    /** The picture with the profile still in it, if there is one. */
    source: () => Uint8Array;
    cicp?: Cicp;
  };
  /** Whole chunks that a PNG with new pixels keeps. */
  pngChunks?: Uint8Array[];
  /** Present where the end marker had to be added: the refusal, should the picture be cut short too. */
  missingEnd?: Refusal;
}

export type Strip = (bytes: Uint8Array, note: NoteRemoval, options: Rules) => Stripped;

/** Gamma 2.2 is how most displays show sRGB, and many profiles of that name use it. */
export const changesColours = (effect: ProfileEffect): boolean =>
  effect.kind === 'other' || (effect.kind === 'gamma' && Math.abs(effect.gamma - 2.2) > 0.03);
