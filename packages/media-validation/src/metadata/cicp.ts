/** A colour space by the code points of ITU-T H.273, as in PNG's cICP and HEIF's nclx. */
export interface Cicp {
  primaries: number;
  transfer: number;
}

const [BT709, UNSPECIFIED] = [1, 2];

/** sRGB's own curve, gamma 2.2, and the video curves, which browsers show as sRGB in a still. */
const SRGB_TRANSFERS = new Set([0, BT709, UNSPECIFIED, 4, 6, 13, 14, 15]);

export function isSrgb({ primaries, transfer }: Cicp): boolean {
  return primaries <= UNSPECIFIED && SRGB_TRANSFERS.has(transfer);
}
