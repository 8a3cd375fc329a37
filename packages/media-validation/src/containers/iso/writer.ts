import { viewOf } from '../../bytes.ts';
import { join, lengthOf, type Part } from '../../join.ts';

/** The first word of a box that has a version and flags. */
export const VERSION_1 = 1 << 24;

/** 32-bit numbers, signed or not. */
export function words(values: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(values.length * 4);
  const view = viewOf(bytes);
  for (let index = 0; index < values.length; index++) view.setInt32(index * 4, values[index] ?? 0);
  return bytes;
}

/** A 64-bit number as two words. */
export const long = (value: number): number[] => [Math.floor(value / 2 ** 32), value >>> 0];

export const zeros = (length: number): Uint8Array => new Uint8Array(length);

export const box = (type: string, ...parts: Part[]): Uint8Array =>
  join([words([8 + lengthOf(parts)]), type, ...parts]);

/** A box that holds a version, a count, and as many rows of words. */
export function table(type: string, rows: readonly (number | number[])[], version = 0): Uint8Array {
  return box(type, words([version, rows.length]), words(rows.flat()));
}

/** As `box`, but in pieces, so that large children are not copied at every level. */
export function boxAround(type: string, ...children: (Uint8Array | Uint8Array[])[]): Uint8Array[] {
  const pieces = children.flat();
  return [join([words([8 + lengthOf(pieces)]), type]), ...pieces];
}
