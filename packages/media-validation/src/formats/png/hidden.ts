// What a PNG stores and never shows: colours under transparent pixels, and an animation's default image.

import { haveSameBytes, u8 } from '../../bytes.ts';
import { searchRefusal } from '../../images/hidden.ts';
import type { Erase } from '../../images/picture.ts';
import { join } from '../../join.ts';
import { malformed, throwRefusal, Unreadable } from '../../refusal.ts';
import { layoutOf, readFrames, writeFrames, type Frame, type Frames } from './frames.ts';
import { readRows, sampleAt, setSample, writeRows, type Layout, type Row } from './rows.ts';

/** How one colour type marks a pixel as fully transparent. */
interface Transparency {
  /** The first of a pixel's bytes that `isClear` reads. */
  firstByte: number;
  isClear: (row: Uint8Array, pixel: number) => boolean;
  /** A number for a clear pixel's colour. */
  colourOf: (row: Uint8Array, pixel: number) => number;
  erase: (row: Uint8Array, pixel: number) => void;
}

function byAlpha(pixelBytes: number, alphaBytes: number): Transparency {
  const firstByte = pixelBytes - alphaBytes;
  return {
    firstByte,
    isClear: (row, pixel) =>
      row[pixel * pixelBytes + firstByte] === 0 && row[(pixel + 1) * pixelBytes - 1] === 0,
    colourOf(row, pixel) {
      let colour = 0;
      for (let at = 0; at < firstByte; at++)
        colour = colour * 256 + u8(row, pixel * pixelBytes + at);
      return colour;
    },
    erase(row, pixel) {
      for (let at = 0; at < firstByte; at++) row[pixel * pixelBytes + at] = 0;
    },
  };
}

function byPalette(alphas: Uint8Array, bits: number): Transparency {
  const blank = alphas.indexOf(0);
  return {
    firstByte: 0,
    isClear: (row, pixel) => alphas[sampleAt(row, pixel, bits)] === 0,
    colourOf: (row, pixel) => sampleAt(row, pixel, bits),
    erase: (row, pixel) => setSample(row, pixel, bits, blank),
  };
}

/** Undefined where at most one colour can be transparent, since one colour shows nothing. */
function transparencyOf({ header, before }: Frames): Transparency | undefined {
  const { colour, bitDepth, pixelBits } = header;
  if (colour.endsWith('Alpha')) return byAlpha(pixelBits / 8, bitDepth / 8);
  const alphas = colour === 'indexed' ? before.get('tRNS') : undefined;
  return alphas && alphas.indexOf(0) !== alphas.lastIndexOf(0)
    ? byPalette(alphas, bitDepth)
    : undefined;
}

function hasClearPixel(
  frame: Frame,
  layout: Layout,
  { firstByte, isClear }: Transparency,
): boolean {
  for (const { bytes, pixels } of readRows(frame.data, layout, firstByte)) {
    for (let pixel = 0; pixel < pixels; pixel++) if (isClear(bytes, pixel)) return true;
  }
  return false;
}

function hidesColours(frame: Frame, layout: Layout, transparency: Transparency): boolean {
  // Most screenshots have an alpha channel and no use for it, which shows in a quarter of the work.
  if (!hasClearPixel(frame, layout, transparency)) return false;
  const { isClear, colourOf } = transparency;
  let first: number | undefined;
  for (const { bytes, pixels } of readRows(frame.data, layout)) {
    for (let pixel = 0; pixel < pixels; pixel++) {
      if (!isClear(bytes, pixel)) continue;
      const colour = colourOf(bytes, pixel);
      if (colour !== (first ??= colour)) return true;
    }
  }
  return false;
}

function erased(frame: Frame, png: Frames, { isClear, erase }: Transparency): Frame {
  const layout = layoutOf(frame, png.header);
  const originals = readRows(frame.data, layout);
  const data = writeRows(layout, (row) => {
    const { done, value } = originals.next();
    if (done) throw new Unreadable(malformed(png.header, 'is followed by damaged pixel data'));
    row.filter = value.filter;
    row.bytes.set(value.bytes);
    for (let pixel = 0; pixel < row.pixels; pixel++)
      if (isClear(row.bytes, pixel)) erase(row.bytes, pixel);
  });
  return { ...frame, data: [data] };
}

/** A frame on an otherwise blank canvas. */
function onCanvas(frame: Frame, { header, before }: Frames): Uint8Array {
  const layout = layoutOf(frame, header);
  const bits = Math.min(8, header.pixelBits);
  const samples = header.pixelBits / bits;
  const blank = header.colour === 'indexed' ? Math.max(0, before.get('tRNS')?.indexOf(0) ?? 0) : 0;
  const canvas = new Uint8Array(header.width * header.height * samples).fill(blank);
  const eachSample = (
    row: Row,
    left: number,
    top: number,
    visit: (inRow: number, inCanvas: number) => void,
  ): void => {
    for (let pixel = 0; pixel < row.pixels; pixel++) {
      const place = (top + row.y) * header.width + left + row.left + pixel * row.step;
      for (let at = 0; at < samples; at++) visit(pixel * samples + at, place * samples + at);
    }
  };
  for (const row of readRows(frame.data, layout))
    eachSample(
      row,
      layout.left,
      layout.top,
      (from, to) => (canvas[to] = sampleAt(row.bytes, from, bits)),
    );
  return writeRows(header, (row) =>
    eachSample(row, 0, 0, (to, from) => setSample(row.bytes, to, bits, u8(canvas, from))),
  );
}

/**
 * An animation's first frame becomes its default image. One that is smaller than the canvas cannot,
 * so then this gives a default image that stays outside the animation, and shows a copy of it.
 */
function defaultImageFor(first: Frame, png: Frames): Uint8Array | undefined {
  const { width, height } = layoutOf(first, png.header);
  return width === png.header.width && height === png.header.height
    ? undefined
    : onCanvas(first, png);
}

export function findHiddenInPng(file: Uint8Array): Erase | undefined {
  const png = readFrames(file);
  const { header, before } = png;
  const transparency = transparencyOf(png);
  const outside = before.has('acTL') ? png.frames.find(({ control }) => !control) : undefined;
  const shown = png.frames.filter((frame) => frame !== outside);
  if (!transparency && !outside) return undefined;
  throwRefusal(
    searchRefusal(transparency ? shown.map((frame) => layoutOf(frame, header)) : [header]),
  );
  const hiding = new Set(
    shown.filter(
      (frame) => transparency && hidesColours(frame, layoutOf(frame, header), transparency),
    ),
  );
  if (hiding.size === 0) {
    if (!outside) return undefined;
    const copy = defaultImageFor(shown[0] as Frame, png);
    if (copy && haveSameBytes(copy, join(outside.data))) return undefined;
  }

  return () => {
    const frames = shown.map((frame) =>
      transparency && hiding.has(frame) ? erased(frame, png, transparency) : frame,
    );
    const copy = outside && defaultImageFor(frames[0] as Frame, png);
    const [palette, alphas] = [before.get('PLTE'), before.get('tRNS')];
    if (palette && alphas)
      before.set(
        'PLTE',
        palette.map((value, at) => (alphas[Math.floor(at / 3)] === 0 ? 0 : value)),
      );
    return writeFrames({ ...png, frames: copy ? [{ data: [copy] }, ...frames] : frames });
  };
}
