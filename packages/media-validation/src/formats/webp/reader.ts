import { ascii, u16le, u24le, u32le, u8 } from '../../bytes.ts';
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
export const FLAGS = { animation: 0x02, alpha: 0x10, icc: 0x20, iccExifXmp: 0x2c, reserved: 0xc1 };

/** libwebp's time to open a file grows with the square of its frames. */
const MAX_FRAMES = 10_000;

const RIFF_HEADER_BYTES = 12;
export const FRAME_HEADER_BYTES = 16;

/** `end` is where the RIFF header says that the file stops. */
export function readRiff(bytes: Uint8Array): { chunks: Chunk[]; end: number } {
  const count = elementCounter();
  const countFrame = elementCounter(MAX_FRAMES, 'frames');

  function readRange(start: number, limit: number, isInFrame: boolean): Chunk[] {
    const chunks: Chunk[] = [];
    for (let offset = start; offset < limit;) {
      const type = ascii(bytes, offset, 4);
      const place = { element: `WebP chunk ${type.trimEnd()}`, offset };
      count(place);
      const length = u32le(bytes, offset + 4);
      const payloadEnd = offset + 8 + length;
      const next = payloadEnd + (length % 2);
      if (next > limit)
        throw new Unreadable(malformed(place, 'runs past the end of what holds it'));

      const isFrame = type === 'ANMF' && !isInFrame;
      if (isFrame) countFrame(place);
      chunks.push({
        element: place.element,
        offset,
        type,
        payload: bytes.subarray(offset + 8, payloadEnd),
        padding: length % 2 === 1 ? u8(bytes, payloadEnd) : 0,
        children: isFrame ? readRange(offset + 8 + FRAME_HEADER_BYTES, payloadEnd, true) : [],
      });
      offset = next;
    }
    return chunks;
  }

  const end = 8 + u32le(bytes, 4);
  if (end > bytes.length) throw new Unreadable(truncated({ element: 'WebP data', offset: 0 }));
  return { chunks: readRange(RIFF_HEADER_BYTES, end, false), end };
}

/** One picture is VP8L, or `VP8 ` after an optional ALPH. */
export function pictureIn(
  owner: Place,
  chunks: readonly Chunk[],
  mayHaveAlpha: boolean,
): { bitstream: Chunk; alpha: Chunk | undefined } {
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

/** The size that a `VP8 ` or VP8L bitstream gives itself, which is the one a decoder allocates. */
export function bitstreamSize(chunk: Chunk): Dimensions {
  const { type, payload } = chunk;
  if (type === 'VP8L' && payload.length >= 5 && u8(payload, 0) === 0x2f) {
    const bits = u32le(payload, 1);
    return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
  }
  if (type === 'VP8 ' && payload.length >= 10 && u24le(payload, 3) === 0x2a019d) {
    return { width: u16le(payload, 6) & 0x3fff, height: u16le(payload, 8) & 0x3fff };
  }
  throw new Unreadable(malformed(chunk, 'has no readable dimensions'));
}
