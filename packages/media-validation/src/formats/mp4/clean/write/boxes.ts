import { join, type Part } from '../../../../join.ts';

/** 32-bit numbers, signed or not. */
export function words(values: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(values.length * 4);
  for (let at = 0; at < bytes.length; at++)
    bytes[at] = (values[at >> 2] ?? 0) >>> (24 - 8 * (at & 3));
  return bytes;
}

/** A 64-bit number as two words. */
export const long = (value: number): number[] => [Math.floor(value / 2 ** 32), value >>> 0];

export const zeros = (length: number): Uint8Array => new Uint8Array(length);

export function box(type: string, ...parts: Part[]): Uint8Array {
  const size = parts.reduce((sum, { length }) => sum + length, 8);
  return join([words([size]), type, ...parts]);
}

export const VERSION_1 = 1 << 24;

/** A box that holds a count, and as many rows of words. */
export function table(type: string, rows: readonly (number | number[])[], version = 0): Uint8Array {
  return box(type, words([version, rows.length]), words(rows.flat()));
}
