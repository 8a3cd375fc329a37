import type { NoteRemoval } from '../clean/removed.ts';
import type { Part } from '../join.ts';
import type { Rules } from '../policy.ts';
import { Unreadable, type Refusal } from '../refusal.ts';
import type { Look } from './look.ts';

/** How the original is stored, so that new pixels lose no more than it did. */
export interface Coding {
  format: 'jpeg' | 'png' | 'webp' | 'lossless-webp';
  isGrey?: boolean;
  isCmyk?: boolean;
  hasPalette?: boolean;
  has16Bits?: boolean;
  hasFullChroma?: boolean;
  /** Decodes row by row, in little memory. */
  isSequential?: boolean;
}

/** Gives the file without what it hides. No visible pixel changes. */
export type Erase = () => Uint8Array;

/** A picture taken apart: its compressed data, and what the rest of the file said about showing it. */
export interface Picture {
  coding: Coding;
  /** Absent for a still. */
  frames?: number;
  look: Look;
  /** Writes the compressed data into a file that has this look, and nothing else. */
  assemble: (look: Look) => Part[];
  /** The same without the data that was just searched for markers. It validates as the whole does. */
  outline?: (look: Look) => Part[];
  /** Takes what `assemble` wrote. If that stores pixels which are never shown, it gives a way to erase them. */
  findHidden?: (file: Uint8Array) => Erase | undefined;
  /** Present where the end marker had to be added: the refusal, should the picture be cut short too. */
  missingEnd?: Refusal;
}

/** Notes all that `assemble` will leave out, whatever the look. */
export type TakeApart = (bytes: Uint8Array, note: NoteRemoval, rules: Rules) => Picture;

/** Reads to the end, or to where the file is cut short. */
export function readUntilCut<Element>(reader: Iterable<Element>): {
  elements: Element[];
  cut?: Refusal;
} {
  const elements: Element[] = [];
  try {
    for (const element of reader) elements.push(element);
    return { elements };
  } catch (error) {
    if (!(error instanceof Unreadable) || error.refusal.code !== 'truncated_file') throw error;
    return { elements, cut: error.refusal };
  }
}
