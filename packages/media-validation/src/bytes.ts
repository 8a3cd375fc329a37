// Reads past the end give zeros instead of throwing. Readers check lengths, and a field that is
// cut short then fails its length check rather than crashing the parser.

export const u8 = (bytes: Uint8Array, at: number): number => bytes[at] ?? 0;

export const u16be = (bytes: Uint8Array, at: number): number =>
  (u8(bytes, at) << 8) | u8(bytes, at + 1);

export const u32be = (bytes: Uint8Array, at: number): number =>
  u16be(bytes, at) * 2 ** 16 + u16be(bytes, at + 2);

/** Inexact above 2^53, which is far past the end of any file. */
export const u64be = (bytes: Uint8Array, at: number): number =>
  u32be(bytes, at) * 2 ** 32 + u32be(bytes, at + 4);

/** Two bytes, the lowest first. */
export const u16le = (bytes: Uint8Array, at: number): number =>
  u8(bytes, at) | (u8(bytes, at + 1) << 8);

export const u24le = (bytes: Uint8Array, at: number): number =>
  u16le(bytes, at) | (u8(bytes, at + 2) << 16);

/** Four bytes, the lowest first. */
export const u32le = (bytes: Uint8Array, at: number): number =>
  u16le(bytes, at) + u16le(bytes, at + 2) * 2 ** 16;

/** One character for each byte, for names and signatures. */
export function ascii(bytes: Uint8Array, at: number, length: number): string {
  let text = '';
  for (const byte of bytes.subarray(at, at + length)) text += String.fromCharCode(byte);
  return text;
}

/** Whether the bytes at `at` spell the text, one byte for each character. */
export function hasAscii(bytes: Uint8Array, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++)
    if (bytes[at + index] !== text.charCodeAt(index)) return false;
  return true;
}

/** Where the bytes first spell the text, or -1. */
export function indexOfAscii(bytes: Uint8Array, text: string, from = 0): number {
  const first = text.charCodeAt(0);
  let at = bytes.indexOf(first, from);
  while (at !== -1 && !hasAscii(bytes, at, text)) at = bytes.indexOf(first, at + 1);
  return at;
}

/** True also of no bytes. */
export const isAllZero = (bytes: Uint8Array): boolean => bytes.every((byte) => byte === 0);

/** A view of just these bytes, not of their whole buffer. */
export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Compares four bytes at a time. */
export function haveSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const [first, second] = [viewOf(a), viewOf(b)];
  let at = 0;
  while (at + 4 <= a.length && first.getInt32(at, true) === second.getInt32(at, true)) at += 4;
  while (at < a.length && a[at] === b[at]) at += 1;
  return at === a.length;
}
