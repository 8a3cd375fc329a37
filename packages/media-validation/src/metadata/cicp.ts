import { GAMUTS } from './primaries.ts';

/** A colour space by the code points of ITU-T H.273, as in PNG's cICP and HEIF's nclx. */
export interface Cicp {
  primaries: number;
  transfer: number;
}

const [BT709, UNSPECIFIED] = [1, 2];

/** sRGB's own curve, gamma 2.2, and the video curves, which browsers show as sRGB in a still. */
const SRGB_TRANSFERS = [0, BT709, UNSPECIFIED, 4, 6, 13, 14, 15];

/** Those, and gamma 2.8, SMPTE 240M, linear light, PQ and HLG. */
const KNOWN_TRANSFERS = [...SRGB_TRANSFERS.slice(1), 5, 7, 8, 16, 18];

/** Whether these code points say sRGB, or say nothing. */
export const isSrgb = ({ primaries, transfer }: Cicp): boolean =>
  primaries <= UNSPECIFIED && SRGB_TRANSFERS.includes(transfer);

/** Whether we can draw a thumbnail in this colour space. */
export const isKnownCicp = ({ primaries, transfer }: Cicp): boolean =>
  primaries in GAMUTS && KNOWN_TRANSFERS.includes(transfer);
