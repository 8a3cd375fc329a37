import { ascii, u32le } from '../bytes.ts';
import { asU32le, lengthOf, type Part } from '../join.ts';

// A RIFF chunk is four letters, a length, and a payload that is padded to an even length.

export const CHUNK_HEADER_BYTES = 8;

/** `RIFF`, the length, and the four letters that name the format. */
export const RIFF_HEADER_BYTES = 12;

export interface RiffChunk {
  type: string;
  /** Of the payload, as the header states it. */
  length: number;
  /** Where the payload starts and ends in the file. */
  start: number;
  end: number;
  /** Where the next chunk starts. */
  next: number;
}

/** Reads the header at `at` in `bytes`. It stands at `offset` in the file. */
export function readChunkHeader(bytes: Uint8Array, at: number, offset: number = at): RiffChunk {
  const length = u32le(bytes, at + 4);
  const start = offset + CHUNK_HEADER_BYTES;
  const end = start + length;
  return { type: ascii(bytes, at, 4), length, start, end, next: end + (length % 2) };
}

export const chunkHeader = (type: string, length: number): Part[] => [type, asU32le(length)];

export const paddingAfter = (length: number): Part => (length % 2 === 1 ? [0] : []);

export function chunkParts(type: string, payload: readonly Part[]): Part[] {
  const length = lengthOf(payload);
  return [...chunkHeader(type, length), ...payload, paddingAfter(length)];
}
