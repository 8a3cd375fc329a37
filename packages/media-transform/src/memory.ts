// What the codecs hold at their peak. The figures were measured, and rounded up.
import type { Metadata } from 'sharp';

/** Enough for the rows that a decoder holds while it goes through a picture from top to bottom. */
const ROW_BY_ROW = 0.5;

export const pixelBytesOf = ({ channels, depth }: Metadata): number =>
  channels * (depth === 'uchar' ? 1 : 2);

function heldPerPixel(header: Metadata): number {
  const { format, isProgressive, channels, chromaSubsampling } = header;
  switch (format) {
    case 'jpeg':
      // Two bytes for each coefficient.
      return isProgressive ? 2 * (chromaSubsampling === '4:2:0' ? 2 : channels) : ROW_BY_ROW;
    case 'png':
      return isProgressive ? pixelBytesOf(header) : ROW_BY_ROW;
    case 'tiff':
      // Its strips may be of any size, and nearly always are small.
      return Math.min(4, pixelBytesOf(header));
    default:
      return 6;
  }
}

/** AV1's decoder keeps more about each block than the block's pixels take. */
export const memoryToDecodeAv1 = (header: Metadata, hasFullChroma: boolean): number =>
  header.width * header.height * ((hasFullChroma ? 11 : 8) + 2.4 * pixelBytesOf(header));

/** For one frame of any other file that sharp decodes. */
export const memoryToDecode = (header: Metadata): number =>
  header.width * header.height * heldPerPixel(header);
