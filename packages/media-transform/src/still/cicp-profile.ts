import { GAMUTS, matrixProfile, tabledCurveTag, type Cicp } from '@buzz/media-validation/codec';
import { UndecodableImage } from '../decoder.ts';
import { compress, HLG_GAMMA, HLG_PEAK, hlgToScene, pqToLight, REFERENCE_WHITE } from '../hdr.ts';

/** From a stored value to the light of a standard display, both from 0 to 1. */
type Transfer = (value: number) => number;

const srgb: Transfer = (value) =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

const pq: Transfer = (value) => compress(pqToLight(value) / REFERENCE_WHITE);

const hlg: Transfer = (value) =>
  compress((HLG_PEAK * hlgToScene(value) ** HLG_GAMMA) / REFERENCE_WHITE);

/** By the code points of ITU-T H.273. Browsers show the video curves of a still as sRGB's. */
const TRANSFERS: Record<number, Transfer> = {
  ...Object.fromEntries([1, 2, 6, 7, 13, 14, 15].map((code) => [code, srgb])),
  4: (value) => value ** 2.2,
  5: (value) => value ** 2.8,
  8: (value) => value,
  16: pq,
  18: hlg,
};

const CURVE_POINTS = 4096;

/** An ICC profile for a colour space that code points name. For HDR its curve is the tone map. */
export function profileFor({ primaries, transfer }: Cicp, isGrey = false): Uint8Array {
  const [gamut, toLight] = [GAMUTS[primaries], TRANSFERS[transfer]];
  if (!gamut || !toLight) {
    throw new UndecodableImage(
      `The image is in an unknown colour space (primaries ${primaries}, transfer ${transfer}).`,
    );
  }
  const points = Array.from({ length: CURVE_POINTS }, (_, at) => toLight(at / (CURVE_POINTS - 1)));
  return matrixProfile('Code points', isGrey ? 'grey' : gamut, tabledCurveTag(points));
}
