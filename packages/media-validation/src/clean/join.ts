/** Bytes, a list of byte values, or text with one byte for each character. */
export type Part = Uint8Array | readonly number[] | string;

/** Gives the offset after the last part. */
export function writeParts(target: Uint8Array, start: number, parts: readonly Part[]): number {
  let at = start;
  for (const part of parts) {
    if (typeof part !== 'string') target.set(part, at);
    else
      for (let index = 0; index < part.length; index++) target[at + index] = part.charCodeAt(index);
    at += part.length;
  }
  return at;
}

export function join(parts: readonly Part[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  writeParts(joined, 0, parts);
  return joined;
}

export const asU16be = (value: number): number[] => [(value >>> 8) & 0xff, value & 0xff];
export const asU32be = (value: number): number[] => [...asU16be(value >>> 16), ...asU16be(value)];
export const asU32le = (value: number): number[] => asU32be(value).reverse();
