import { u16le, u8 } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, truncated, Unreadable, type Place } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';

const EXTENSIONS = {
  0x01: 'plain text',
  0xf9: 'graphic control',
  0xfe: 'comment',
  0xff: 'application',
} as const;

type ExtensionKind = (typeof EXTENSIONS)[keyof typeof EXTENSIONS] | 'unknown';

export interface Block extends Place {
  kind: 'image' | 'trailer' | ExtensionKind;
  /** The whole block, from its introducer to its terminator. */
  data: Uint8Array;
}

const HEADER_BYTES = 13;
const IMAGE_DESCRIPTOR_BYTES = 10;

const colourTableBytes = (flags: number): number =>
  flags & 0x80 ? 3 * 2 ** ((flags & 0x07) + 1) : 0;

export const endOfHeader = (bytes: Uint8Array): number =>
  HEADER_BYTES + colourTableBytes(u8(bytes, 10));

function endOfSubBlocks(bytes: Uint8Array, start: number): number {
  let at = start;
  while (u8(bytes, at) !== 0) at += u8(bytes, at) + 1;
  return at + 1;
}

/** The contents of an extension's sub-blocks. */
export function* readSubBlocks({ data }: Block): Generator<Uint8Array> {
  for (let at = 2; u8(data, at) !== 0; at += u8(data, at) + 1) {
    yield data.subarray(at + 1, at + 1 + u8(data, at));
  }
}

function measure(bytes: Uint8Array, offset: number): { kind: Block['kind']; end: number } {
  switch (bytes[offset]) {
    case 0x2c: {
      const codeSizeAt = offset + IMAGE_DESCRIPTOR_BYTES + colourTableBytes(u8(bytes, offset + 9));
      return { kind: 'image', end: endOfSubBlocks(bytes, codeSizeAt + 1) };
    }
    case 0x21: {
      const kinds: Record<number, ExtensionKind> = EXTENSIONS;
      return {
        kind: kinds[u8(bytes, offset + 1)] ?? 'unknown',
        end: endOfSubBlocks(bytes, offset + 2),
      };
    }
    case 0x3b:
      return { kind: 'trailer', end: offset + 1 };
    case undefined:
      throw new Unreadable(truncated({ element: 'GIF data', offset: bytes.length }));
    default:
      throw new Unreadable(malformed({ element: 'GIF data', offset }, 'is not a block'));
  }
}

/**
 * Yields the blocks after the global colour table, up to and including the trailer. `skipsZeros` is
 * for encoders that end a block twice.
 */
export function* readBlocks(bytes: Uint8Array, { skipsZeros = false } = {}): Generator<Block> {
  const count = elementCounter();
  for (let offset = endOfHeader(bytes); ;) {
    if (skipsZeros) while (bytes[offset] === 0) offset += 1;
    const { kind, end } = measure(bytes, offset);
    const place = { element: `GIF ${kind} block`, offset };
    count(place);
    if (end > bytes.length) throw new Unreadable(truncated(place));

    yield { element: place.element, offset, kind, data: bytes.subarray(offset, end) };
    if (kind === 'trailer') return;
    offset = end;
  }
}

export function screenSize(bytes: Uint8Array): Dimensions {
  return { width: u16le(bytes, 6), height: u16le(bytes, 8) };
}

/** From the screen's corner to the far corner of an image. */
export function imageExtent({ data }: Block): Dimensions {
  return { width: u16le(data, 1) + u16le(data, 5), height: u16le(data, 3) + u16le(data, 7) };
}
