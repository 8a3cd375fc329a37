import { bytes, type Piece } from '../bytes.ts';
import type { Random } from '../random.ts';

/** A segment, chunk, block or box. */
export interface Part {
  type: string;
  /** What comes before its children. */
  data: Buffer;
  children: Part[];
  /** Written in place of its true length. */
  statedLength: number | undefined;
}

/** It shares no code with the parsers that it is used to test. */
export interface Container {
  /** May throw for a damaged file, or read only some of it. */
  read: (file: Buffer) => Part[];
  write: (parts: Part[]) => Buffer;
  /** What the seeds lack. */
  spareParts: Part[];
  /** Changes a part whose data has a structure of its own. */
  mutateInside?: (random: Random, part: Part) => Buffer | undefined;
}

export const part = (type: string, ...data: Piece[]): Part => ({
  type,
  data: bytes(...data),
  children: [],
  statedLength: undefined,
});

export function findPart(parts: readonly Part[], type: string): Part {
  const everyPart = (one: Part): Part[] => [one, ...one.children.flatMap(everyPart)];
  const found = parts.flatMap(everyPart).find((one) => one.type === type);
  if (!found) throw new Error(`The seed has no ${type}.`);
  return found;
}
