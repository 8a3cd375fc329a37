import { ascii, hasAscii } from '@buzz/media-validation/format';

export const BLOCK = 512;

/** Where each field of a header starts and ends. */
export const FIELDS = {
  name: [0, 100],
  mode: [100, 108],
  uid: [108, 116],
  gid: [116, 124],
  size: [124, 136],
  time: [136, 148],
  checksum: [148, 156],
  type: [156, 157],
  link: [157, 257],
  magic: [257, 265],
  user: [265, 297],
  group: [297, 329],
  deviceMajor: [329, 337],
  deviceMinor: [337, 345],
  prefix: [345, 500],
  sparseMap: [386, 495],
} as const;

export type Field = keyof typeof FIELDS;

const decoder = new TextDecoder();

export const padded = (size: number): number => Math.ceil(size / BLOCK) * BLOCK;
export const isPosix = (header: Uint8Array): boolean => hasAscii(header, 257, 'ustar\0');

export function untilNul(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end === -1 ? bytes : bytes.subarray(0, end);
}

export const textOf = (header: Uint8Array, field: Field): string =>
  decoder.decode(untilNul(header.subarray(...FIELDS[field])));

export function numberOf(header: Uint8Array, field: Field): number {
  const bytes = header.subarray(...FIELDS[field]);
  // GNU tar writes large numbers in base 256.
  if (bytes[0] === 0x80) return bytes.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  return Math.max(0, Number.parseInt(ascii(bytes, 0, bytes.length), 8) || 0);
}

/** Some old writers summed the bytes as signed. */
export function checksumOf(header: Uint8Array, isSigned = false): number {
  const [start, end] = FIELDS.checksum;
  let sum = 0x20 * (end - start);
  for (let at = 0; at < BLOCK; at++) {
    const byte = at < start || at >= end ? (header[at] ?? 0) : 0;
    sum += isSigned && byte > 127 ? byte - 256 : byte;
  }
  return sum;
}

export const isHeader = (block: Uint8Array): boolean =>
  block.length >= BLOCK &&
  [false, true].some((isSigned) => checksumOf(block, isSigned) === numberOf(block, 'checksum'));
