// TIFF's directories of numbered fields, of which TIFF files, EXIF and JPEG's picture index are made.

import { hasAscii, u16be, u16le, u32be, u32le, u8 } from '../bytes.ts';
import { asU16be, asU32be, join, type Part } from '../join.ts';

export const TYPE = { byte: 1, ascii: 2, short: 3, long: 4, rational: 5, undefined: 7 } as const;

/** By TIFF's number for each type. */
const TYPE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];
/** Real directories have under a hundred. */
const MAX_FIELDS = 1000;

export interface Field {
  type: number;
  /** In the file's byte order. */
  value: Uint8Array;
}

/** By tag. */
export type Directory = Map<number, Field>;

export interface Tiff {
  isLittleEndian: boolean;
  /** The offset of the first directory. */
  first: number;
  /** With the `wanted` fields, or all. Offset 0 gives an empty one. Damage only leaves fields out. */
  directoryAt: (
    offset: number,
    wanted?: ReadonlySet<number>,
  ) => { fields: Directory; next: number };
  /** Whole numbers, up to `limit` of them. A fraction gives two. */
  numbersOf: (field: Field | undefined, limit?: number) => number[];
}

/** Reads classic TIFF and BigTIFF, in either byte order. */
export function openTiff(bytes: Uint8Array): Tiff | undefined {
  const isLittleEndian = hasAscii(bytes, 0, 'II');
  const [u16, u32] = isLittleEndian ? [u16le, u32le] : [u16be, u32be];
  const numberAt = (data: Uint8Array, at: number, width: number): number => {
    if (width < 8) return (width === 1 ? u8 : width === 2 ? u16 : u32)(data, at);
    const [low, high] = isLittleEndian ? [at, at + 4] : [at + 4, at];
    return u32(data, high) * 2 ** 32 + u32(data, low);
  };
  const version = u16(bytes, 2);
  if ((!isLittleEndian && !hasAscii(bytes, 0, 'MM')) || (version !== 42 && version !== 43))
    return undefined;
  const [countBytes, word] = version === 42 ? [2, 4] : [8, 8];
  const fieldBytes = 4 + 2 * word;

  function directoryAt(
    offset: number,
    wanted?: ReadonlySet<number>,
  ): { fields: Directory; next: number } {
    const fields: Directory = new Map();
    if (offset === 0) return { fields, next: 0 };
    const start = offset + countBytes;
    const end = start + fieldBytes * Math.min(MAX_FIELDS, numberAt(bytes, offset, countBytes));
    for (let at = start; at + fieldBytes <= Math.min(end, bytes.length); at += fieldBytes) {
      const tag = u16(bytes, at);
      if (wanted && !wanted.has(tag)) continue;
      const type = u16(bytes, at + 2);
      const length = (TYPE_BYTES[type] ?? 0) * numberAt(bytes, at + 4, word);
      const valueAt = length > word ? numberAt(bytes, at + 4 + word, word) : at + 4 + word;
      if (!fields.has(tag) && valueAt + length <= bytes.length)
        fields.set(tag, { type, value: bytes.subarray(valueAt, valueAt + length) });
    }
    return { fields, next: numberAt(bytes, end, word) };
  }

  function numbersOf(field: Field | undefined, limit = 1): number[] {
    const width = field?.type === TYPE.rational ? 4 : TYPE_BYTES[field?.type ?? 0];
    if (!field || !width) return [];
    const numbers: number[] = [];
    for (let at = 0; at + width <= field.value.length && numbers.length < limit; at += width)
      numbers.push(numberAt(field.value, at, width));
    return numbers;
  }

  return { isLittleEndian, first: numberAt(bytes, word, word), directoryAt, numbersOf };
}

const utf8 = new TextDecoder();
const MAX_TEXT_BYTES = 256;

/** The start of a text, up to its first NUL. */
export function textOf(value: Uint8Array): string {
  const start = value.subarray(0, MAX_TEXT_BYTES);
  const end = start.indexOf(0);
  return utf8.decode(end === -1 ? start : start.subarray(0, end));
}

export const TIFF_HEADER_BYTES = 8;

/** Writes classic TIFF in one byte order. */
export function tiffWriter(isLittleEndian: boolean): {
  header: (first: number) => Uint8Array;
  field: (type: typeof TYPE.short | typeof TYPE.long, numbers: readonly number[]) => Field;
  /** With its long values after it. `offset` is where it will stand, and must be even. */
  directory: (fields: Directory, offset: number, next?: number) => Uint8Array;
} {
  const ordered = (bytes: number[]): number[] => (isLittleEndian ? bytes.reverse() : bytes);
  const short = (value: number): number[] => ordered(asU16be(value));
  const long = (value: number): number[] => ordered(asU32be(value));
  return {
    header: (first) => join([isLittleEndian ? 'II' : 'MM', short(42), long(first)]),
    field: (type, numbers) => ({
      type,
      value: join(numbers.map(type === TYPE.short ? short : long)),
    }),
    directory(fields, offset, next = 0) {
      const [entries, values]: [Part[], Part[]] = [[], []];
      let valueAt = offset + 2 + 12 * fields.size + 4;
      for (const [tag, { type, value }] of [...fields].sort(([a], [b]) => a - b)) {
        entries.push(short(tag), short(type), long(value.length / (TYPE_BYTES[type] || 1)));
        if (value.length <= 4) {
          entries.push(value, new Uint8Array(4 - value.length));
          continue;
        }
        entries.push(long(valueAt));
        values.push(value, new Uint8Array(value.length % 2));
        valueAt += value.length + (value.length % 2);
      }
      return join([short(fields.size), ...entries, long(next), ...values]);
    },
  };
}
