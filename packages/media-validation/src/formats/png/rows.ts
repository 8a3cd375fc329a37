// A PNG's pixel data, row by row, so that memory does not grow with the picture.

import { Unzlib, Zlib } from 'fflate';
import { u8 } from '../../bytes.ts';
import { join } from '../../join.ts';
import type { Dimensions } from '../../verdict.ts';

export interface Layout extends Dimensions {
  pixelBits: number;
  isInterlaced: boolean;
}

/** One stored row. In an interlaced picture it holds every `step`th pixel from `left` on. */
export interface Row {
  y: number;
  left: number;
  step: number;
  pixels: number;
  filter: number;
  /** Unfiltered. A reader uses the array again, and needs it unchanged for the next row. */
  bytes: Uint8Array;
}

/** Each pass's first column and row, and its steps across and down. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]] as const;
const ONE_PASS = [[0, 0, 1, 1]] as const;

/** Yields a frame's rows in their stored order, for the caller to fill, each with the row above it. */
export function* rowsOf(layout: Layout): Generator<{ row: Row; above: Uint8Array }, undefined> {
  for (const [left, top, step, down] of layout.isInterlaced ? ADAM7 : ONE_PASS) {
    const pixels = Math.ceil((layout.width - left) / step);
    if (pixels <= 0) continue;
    const length = Math.ceil((pixels * layout.pixelBits) / 8);
    let [bytes, above] = [new Uint8Array(length), new Uint8Array(length)];
    for (let y = top; y < layout.height; y += down) {
      yield { row: { y, left, step, pixels, filter: 0, bytes }, above };
      [bytes, above] = [above, bytes];
    }
  }
  return undefined;
}

function paeth(left: number, up: number, corner: number): number {
  const [toLeft, toUp] = [Math.abs(up - corner), Math.abs(left - corner)];
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

function predicted(filter: number, left: number, up: number, corner: number): number {
  return filter === 4
    ? paeth(left, up, corner)
    : filter === 3
      ? (left + up) >> 1
      : filter === 2
        ? up
        : left;
}

/** A filter compares a byte only with the same byte of other pixels, so each can be undone alone. */
function unfilter({ filter, bytes }: Row, above: Uint8Array, first: number, stride: number): void {
  if (filter === 0) return;
  for (let lane = first; lane < stride; lane++) {
    for (let at = lane, left = 0, corner = 0; at < bytes.length; at += stride) {
      const up = above[at] as number;
      left = ((bytes[at] as number) + predicted(filter, left, up, corner)) & 0xff;
      bytes[at] = left;
      corner = up;
    }
  }
}

const strideOf = ({ pixelBits }: Layout): number => Math.ceil(pixelBits / 8);

/** Deflate grows at most a thousandfold, so this bounds what one step inflates. */
const PIECE_BYTES = 8192;

/** Twice the longest stored block. More input than this without output lies past the stream's end. */
const MAX_SILENT_BYTES = 2 ** 17;

/** Yields the inflated data in pieces. It ends early where the data is damaged. */
export function* inflated(data: Uint8Array, pieceBytes = PIECE_BYTES): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const stream = new Unzlib((piece) => piece.length > 0 && pieces.push(piece));
  for (
    let [at, lastOutput] = [0, 0];
    at < data.length && at - lastOutput < MAX_SILENT_BYTES;
    at += pieceBytes
  ) {
    try {
      stream.push(data.subarray(at, at + pieceBytes));
    } catch {
      return;
    }
    if (pieces.length > 0) lastOutput = at;
    yield* pieces.splice(0);
  }
}

/** Yields the rows that decode. The bytes of each pixel before `firstByte` are left filtered. */
export function* readRows(
  data: readonly Uint8Array[],
  layout: Layout,
  firstByte = 0,
): Generator<Row, void> {
  const rows = rowsOf(layout);
  let next = rows.next().value;
  // The filter's number comes before the row's first byte.
  let filled = -1;
  for (const piece of inflated(join(data))) {
    for (let at = 0; next && at < piece.length;) {
      const { row, above } = next;
      if (filled < 0) [row.filter, filled] = [u8(piece, at++), 0];
      if (row.filter > 4) return;
      const part = piece.subarray(at, at + row.bytes.length - filled);
      row.bytes.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < row.bytes.length) continue;
      unfilter(row, above, firstByte, strideOf(layout));
      yield row;
      [next, filled] = [rows.next().value, -1];
    }
    if (!next) return;
  }
}

/** Compresses a frame. `fill` gives each row its bytes, and may choose its filter. */
export function writeRows(layout: Layout, fill: (row: Row) => void): Uint8Array {
  const pieces: Uint8Array[] = [];
  const stream = new Zlib({ level: 6 }, (piece) => void pieces.push(piece));
  const stride = strideOf(layout);
  for (const { row, above } of rowsOf(layout)) {
    fill(row);
    const { filter, bytes } = row;
    const line = join([[filter], bytes]);
    for (let at = 0; filter > 0 && at < bytes.length; at++) {
      const [left, corner] =
        at < stride ? [0, 0] : [u8(bytes, at - stride), u8(above, at - stride)];
      line[at + 1] = u8(bytes, at) - predicted(filter, left, u8(above, at), corner);
    }
    stream.push(line);
  }
  stream.push(new Uint8Array(), true);
  return join(pieces);
}

/** A sample of up to 8 bits, of which a byte may hold several. */
export function sampleAt(bytes: Uint8Array, index: number, bits: number): number {
  const bit = index * bits;
  return (u8(bytes, bit >>> 3) >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}

export function setSample(bytes: Uint8Array, index: number, bits: number, value: number): void {
  const bit = index * bits;
  const change = (sampleAt(bytes, index, bits) ^ value) << (8 - bits - (bit & 7));
  bytes[bit >>> 3] = u8(bytes, bit >>> 3) ^ change;
}
