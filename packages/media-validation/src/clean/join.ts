/** Bytes, a list of byte values, or text with one byte for each character. */
export type Part = Uint8Array | readonly number[] | string;

export function join(parts: readonly Part[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    if (typeof part !== 'string') joined.set(part, at);
    else
      for (let index = 0; index < part.length; index++) joined[at + index] = part.charCodeAt(index);
    at += part.length;
  }
  return joined;
}

export const asU16be = (value: number): number[] => [(value >>> 8) & 0xff, value & 0xff];
export const asU32be = (value: number): number[] => [...asU16be(value >>> 16), ...asU16be(value)];
export const asU32le = (value: number): number[] => asU32be(value).reverse();
