import { u8, viewOf } from '../../bytes.ts';

const TOP_BITS = 0x80808080;
const BLOCK_BYTES = 16;

export const isRestart = (marker: number): boolean => marker >= 0xd0 && marker <= 0xd7;

/** Any number of 0xFF bytes may pad a marker. */
export function skipFill(bytes: Uint8Array, from: number): number {
  let at = from;
  while (bytes[at] === 0xff) at += 1;
  return at;
}

/** Sets the top bit of each byte that is 0xFF. The other bits mean nothing. */
const flagFill = (word: number): number => ((word & ~TOP_BITS) + 0x01010101) & word;

/** Makes each byte whose top bit is set all ones. V8 inlines a function this small wherever it is called. */
const widen = (tops: number): number => tops | (tops - (tops >>> 7));

/** The first block that may hold a marker. It is several times faster than a plain array's `indexOf`. */
function skipData(view: DataView, from: number): number {
  let at = from;
  for (const end = view.byteLength - BLOCK_BYTES; at < end; at += BLOCK_BYTES) {
    const a = flagFill(view.getInt32(at, true));
    const b = flagFill(view.getInt32(at + 4, true));
    const c = flagFill(view.getInt32(at + 8, true));
    const d = flagFill(view.getInt32(at + 12, true));
    if (((a | b | c | d) & TOP_BITS) === 0) continue;
    // The byte after a 0xFF of data is a stuffed zero.
    if (
      (view.getInt32(at + 1, true) & widen(a & TOP_BITS)) |
      (view.getInt32(at + 5, true) & widen(b & TOP_BITS)) |
      (view.getInt32(at + 9, true) & widen(c & TOP_BITS)) |
      (view.getInt32(at + 13, true) & widen(d & TOP_BITS))
    )
      break;
  }
  return at;
}

/** A scan runs up to the first marker that is neither a stuffed 0xFF nor a restart. */
export function endOfScan(bytes: Uint8Array, start: number): number {
  const view = viewOf(bytes);
  for (let at = start; at < bytes.length;) {
    at = skipData(view, at);
    for (const end = Math.min(at + BLOCK_BYTES, bytes.length); at < end; at += 1) {
      if (bytes[at] !== 0xff) continue;
      const markerAt = skipFill(bytes, at);
      const marker = u8(bytes, markerAt);
      if (marker !== 0 && !isRestart(marker)) return at;
      at = markerAt;
    }
  }
  return Infinity;
}
