import { u16le, u24le, u32le, u8 } from '../../bytes.ts';
import { readChunkHeader, RIFF_HEADER_BYTES } from '../../containers/riff.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, truncated, Unreadable, type Place } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';

export interface Chunk extends Place {
  type: string;
  payload: Uint8Array;
  /** The byte that pads a payload of odd length, or else zero. */
  padding: number;
  /** The chunks inside an ANMF frame. */
  children: Chunk[];
}

/** Of the first byte of VP8X. */
export const FLAGS = {
  animation: 0x02,
  xmp: 0x04,
  exif: 0x08,
  alpha: 0x10,
  icc: 0x20,
  reserved: 0xc1,
};

export const FILE: Place = { element: 'WebP data', offset: 0 };

/** libwebp's time to open a file grows with the square of its frames. */
const MAX_FRAMES = 10_000;

export const FRAME_HEADER_BYTES = 16;

/** `end` is where the RIFF header says that the file stops. */
export function readRiff(bytes: Uint8Array): { chunks: Chunk[]; end: number } {
  const count = elementCounter();
  const countFrame = elementCounter(MAX_FRAMES, 'frames');

  function readRange(first: number, limit: number, isInFrame: boolean): Chunk[] {
    const chunks: Chunk[] = [];
    for (let offset = first; offset < limit;) {
      const { type, start, end, next } = readChunkHeader(bytes, offset);
      const place = { element: `WebP chunk ${type.trimEnd()}`, offset };
      count(place);
      if (next > limit)
        throw new Unreadable(malformed(place, 'runs past the end of what holds it'));

      const isFrame = type === 'ANMF' && !isInFrame;
      if (isFrame) countFrame(place);
      chunks.push({
        element: place.element,
        offset,
        type,
        payload: bytes.subarray(start, end),
        padding: next > end ? u8(bytes, end) : 0,
        children: isFrame ? readRange(start + FRAME_HEADER_BYTES, end, true) : [],
      });
      offset = next;
    }
    return chunks;
  }

  const { end } = readChunkHeader(bytes, 0);
  if (end > bytes.length) throw new Unreadable(truncated(FILE));
  return { chunks: readRange(RIFF_HEADER_BYTES, end, false), end };
}

/** One picture is VP8L, or `VP8 ` after an optional ALPH. */
export interface Still {
  bitstream: Chunk;
  alpha: Chunk | undefined;
}

/** VP8L says so in the bit after its size. */
export const hasAlpha = ({ bitstream, alpha }: Still): boolean =>
  alpha !== undefined || (bitstream.type === 'VP8L' && (u8(bitstream.payload, 4) & 0x10) !== 0);

export function pictureIn(owner: Place, chunks: readonly Chunk[], mayHaveAlpha: boolean): Still {
  const at = chunks.findIndex(({ type }) => type === 'VP8 ' || type === 'VP8L');
  const bitstream = chunks[at];
  if (!bitstream) throw new Unreadable(malformed(owner, 'holds no picture'));
  const alpha = chunks.slice(0, at).find(({ type }) => type === 'ALPH');
  return { bitstream, alpha: mayHaveAlpha && bitstream.type === 'VP8 ' ? alpha : undefined };
}

/** VP8X and ANMF store a size as two 24-bit numbers, each less one. */
export function storedSize(payload: Uint8Array, at: number): Dimensions {
  return { width: u24le(payload, at) + 1, height: u24le(payload, at + 3) + 1 };
}

export function losslessSize(payload: Uint8Array): Dimensions {
  const bits = u32le(payload, 1);
  return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
}

/** The size that a `VP8 ` or VP8L bitstream gives itself, which is the one a decoder allocates. */
export function bitstreamSize(chunk: Chunk): Dimensions {
  const { type, payload } = chunk;
  if (type === 'VP8L' && payload.length >= 5 && u8(payload, 0) === 0x2f)
    return losslessSize(payload);
  if (type === 'VP8 ' && payload.length >= 10 && u24le(payload, 3) === 0x2a019d) {
    return { width: u16le(payload, 6) & 0x3fff, height: u16le(payload, 8) & 0x3fff };
  }
  throw new Unreadable(malformed(chunk, 'has no readable dimensions'));
}
