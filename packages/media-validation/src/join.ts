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

export const lengthOf = (parts: readonly Part[]): number =>
  parts.reduce((length, part) => length + part.length, 0);

/** The parts, one after another, in a new array. */
export function join(parts: readonly Part[]): Uint8Array {
  const joined = new Uint8Array(lengthOf(parts));
  writeParts(joined, 0, parts);
  return joined;
}

/**
 * As `join`. If most of the result is one stretch of `file`, the other parts are written around that,
 * and what else the file held is zeroed, so that nothing removed stays in the result's buffer.
 */
export function joinWithin(file: Uint8Array, parts: readonly Part[]): Uint8Array {
  const length = lengthOf(parts);
  const index = parts.findIndex((part) => part.length > length / 2);
  const bulk = parts[index];
  if (!(bulk instanceof Uint8Array) || bulk.buffer !== file.buffer) return join(parts);
  const [before, after] = [join(parts.slice(0, index)), join(parts.slice(index + 1))];
  const start = bulk.byteOffset - file.byteOffset - before.length;
  const end = start + length;
  if (start < 0 || end > file.length) return join(parts);

  file.fill(0, 0, start).fill(0, end);
  file.set(before, start);
  file.set(after, end - after.length);
  return file.subarray(start, end);
}

export const asU16be = (value: number): number[] => [(value >>> 8) & 0xff, value & 0xff];
export const asU32be = (value: number): number[] => [...asU16be(value >>> 16), ...asU16be(value)];
export const asU32le = (value: number): number[] => asU32be(value).reverse();
