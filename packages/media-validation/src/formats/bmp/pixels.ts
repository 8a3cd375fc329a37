// libvips reads no BMP. The format is little more than its pixels, so they are unpacked here.

import { u16le, u24le, u32le, u8 } from '../../bytes.ts';
import type { Pixels } from '../../images/job.ts';
import { sampleAt } from '../png/rows.ts';
import { readBitmap, type Bitmap } from './reader.ts';

type Visit = (x: number, row: number, value: number) => void;

const ESCAPES = { endOfRow: 0, endOfPicture: 1, skip: 2 };

function eachRunLengthPixel({ pixels, bits, width, height }: Bitmap, visit: Visit): void {
  for (let [at, x, row] = [0, 0, 0]; at < pixels.length && row < height;) {
    const [repeats, code] = [u8(pixels, at), u8(pixels, at + 1)];
    at += 2;
    if (repeats === 0 && code === ESCAPES.endOfPicture) return;
    if (repeats === 0 && code === ESCAPES.endOfRow) [x, row] = [0, row + 1];
    else if (repeats === 0 && code === ESCAPES.skip)
      [x, row, at] = [x + u8(pixels, at), row + u8(pixels, at + 1), at + 2];
    else {
      // A run repeats the samples of one byte. Otherwise `code` samples follow, padded to two bytes.
      const [first, period] = repeats > 0 ? [at - 1, 8 / bits] : [at, code];
      for (let index = 0; index < (repeats || code) && x < width; index++)
        visit(x++, row, sampleAt(pixels, (first * 8) / bits + (index % period), bits));
      if (repeats === 0) at += 2 * Math.ceil((code * bits) / 16);
    }
  }
}

/** Rows count in their stored order. */
export function eachPixel(bitmap: Bitmap, visit: Visit): void {
  const { pixels, bits, stride, width, height } = bitmap;
  if (bitmap.isRunLength) return eachRunLengthPixel(bitmap, visit);
  const read = bits === 16 ? u16le : bits === 24 ? u24le : u32le;
  for (let row = 0; row < height; row++) {
    const line = pixels.subarray(row * stride);
    for (let x = 0; x < width; x++)
      visit(x, row, bits > 8 ? read(line, x * (bits >> 3)) : sampleAt(line, x, bits));
  }
}

/** Many writers declare an alpha channel and leave it empty, which viewers show as opaque. */
export function usesAlpha(bitmap: Bitmap): boolean {
  const [, , , mask = 0] = bitmap.masks;
  let [hasVisible, hasClear] = [false, false];
  if (mask === 0 || bitmap.bits <= 8) return false;
  eachPixel(bitmap, (_x, _row, value) => {
    hasVisible ||= (value & mask) !== 0;
    hasClear ||= (~value & mask) !== 0;
  });
  return hasVisible && hasClear;
}

/** Takes a file that has been stripped. */
export function decodeBmp(file: Uint8Array): Pixels {
  const bitmap = readBitmap(file);
  const { width, height, isTopDown, bits, masks, palette, entryBytes } = bitmap;
  const channels = usesAlpha(bitmap) ? 4 : 3;
  const data = new Uint8Array(width * height * channels);
  const scales = masks.map((mask) => 255 / mask);
  eachPixel(bitmap, (x, row, value) => {
    const at = ((isTopDown ? row : height - 1 - row) * width + x) * channels;
    for (let channel = 0; channel < channels; channel++) {
      data[at + channel] =
        bits <= 8
          ? u8(palette, value * entryBytes + 2 - channel)
          : Math.round(((value & (masks[channel] ?? 0)) >>> 0) * (scales[channel] ?? 0));
    }
  });
  return { data, width, height, channels, premultiplied: false };
}
