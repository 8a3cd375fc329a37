import { u16le, u32le } from '../../bytes.ts';
import { malformed, refusal, truncated, Unreadable } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';

export const BMP_DATA = { element: 'BMP data', offset: 0 };
export const FILE_HEADER_BYTES = 14;

/** OS/2's first header, and Windows' versions 3 to 5. */
export const HEADER_BYTES = { core: 12, plain: 40, withAlpha: 56, v4: 108, v5: 124 };
const COMPRESSION = { none: 0, rle8: 1, rle4: 2, masks: 3, masksWithAlpha: 6 };
const DEPTHS: Record<number, number[]> = {
  [COMPRESSION.none]: [1, 2, 4, 8, 16, 24, 32],
  [COMPRESSION.rle8]: [8],
  [COMPRESSION.rle4]: [4],
  [COMPRESSION.masks]: [16, 32],
  [COMPRESSION.masksWithAlpha]: [16, 32],
};

/** Run-length coding may also skip pixels, so that a few bytes could claim any size. */
const MAX_SKIPPED_PIXELS = 1_000_000;
const MAX_RUN_PIXELS_PER_BYTE = 128;

export interface Bitmap extends Dimensions {
  isTopDown: boolean;
  bits: number;
  isRunLength: boolean;
  /** The bytes from the start of one row to the next. */
  stride: number;
  /** Where red, green, blue and alpha lie in a pixel of 16 bits or more. No alpha is 0. */
  masks: number[];
  header: Uint8Array;
  /** The masks, where they follow the header and are not in it. */
  looseMasks: Uint8Array;
  /** Blue, green and red, and in all but the oldest files a spare byte. */
  palette: Uint8Array;
  entryBytes: number;
  pixels: Uint8Array;
}

function masksOf(
  file: Uint8Array,
  headerBytes: number,
  compression: number,
  bits: number,
): number[] {
  const stated = [0, 4, 8, 12].map((at) =>
    u32le(file, FILE_HEADER_BYTES + HEADER_BYTES.plain + at),
  );
  const hasAlpha =
    headerBytes >= HEADER_BYTES.withAlpha || compression === COMPRESSION.masksWithAlpha;
  if (compression >= COMPRESSION.masks) return hasAlpha ? stated : stated.with(3, 0);
  if (bits === 16) return [0x7c00, 0x03e0, 0x001f, 0];
  return [0xff0000, 0xff00, 0xff, bits === 32 && hasAlpha ? (stated[3] ?? 0) : 0];
}

export function readBitmap(file: Uint8Array): Bitmap {
  const headerBytes = u32le(file, FILE_HEADER_BYTES);
  const header = file.subarray(FILE_HEADER_BYTES, FILE_HEADER_BYTES + headerBytes);
  const isCore = headerBytes === HEADER_BYTES.core;
  const [width, signedHeight] = isCore
    ? [u16le(header, 4), u16le(header, 6)]
    : [u32le(header, 4) | 0, u32le(header, 8) | 0];
  const [height, bits, compression] = [
    Math.abs(signedHeight),
    u16le(header, isCore ? 10 : 14),
    u32le(header, 16),
  ];
  if (
    headerBytes < HEADER_BYTES.core ||
    headerBytes > HEADER_BYTES.v5 ||
    width <= 0 ||
    height === 0
  )
    throw new Unreadable(malformed(BMP_DATA, 'has an impossible header'));
  if (!DEPTHS[compression]?.includes(bits))
    throw new Unreadable(
      refusal(
        'unsupported_codec',
        `The file is a BMP of ${bits} bits in compression ${compression}`,
      ),
    );

  const headerEnd = FILE_HEADER_BYTES + headerBytes;
  const maskCount =
    compression === COMPRESSION.masksWithAlpha ? 4 : compression === COMPRESSION.masks ? 3 : 0;
  const paletteAt = headerEnd + (headerBytes === HEADER_BYTES.plain ? 4 * maskCount : 0);
  const entryBytes = isCore ? 3 : 4;
  const colours = bits > 8 ? 0 : Math.min(2 ** bits, u32le(header, 32) || Infinity);
  const start = u32le(file, 10) || paletteAt + colours * entryBytes;
  const isRunLength = compression === COMPRESSION.rle8 || compression === COMPRESSION.rle4;
  const stride = 4 * Math.ceil((width * bits) / 32);
  const end = start + (isRunLength ? u32le(header, 20) || file.length - start : stride * height);
  if (start < paletteAt)
    throw new Unreadable(malformed(BMP_DATA, 'has its pixels inside its header'));
  // Some writers leave out the last row's padding.
  if (start >= file.length || end > file.length + 3) throw new Unreadable(truncated(BMP_DATA));
  if (isRunLength && width * height > MAX_SKIPPED_PIXELS + MAX_RUN_PIXELS_PER_BYTE * (end - start))
    throw new Unreadable(malformed(BMP_DATA, 'has far more pixels than its data describes'));
  return {
    width,
    height,
    isTopDown: signedHeight < 0,
    bits,
    isRunLength,
    stride,
    masks: masksOf(file, headerBytes, compression, bits),
    header,
    looseMasks: file.subarray(headerEnd, paletteAt),
    palette: file.subarray(paletteAt, Math.min(start, paletteAt + colours * entryBytes)),
    entryBytes,
    pixels: file.subarray(start, end),
  };
}
