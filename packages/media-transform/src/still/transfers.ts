/** From a stored value to the light of a standard display, both from 0 to 1. */
type Transfer = (value: number) => number;

const srgb: Transfer = (value) =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** Where HDR puts a white sheet of paper, by ITU-R BT.2408. */
const WHITE_NITS = 203;
const KNEE = 0.5;

/** Leaves shadows and skin as they are, and bends what is brighter towards white without clipping. */
function toneMap(nits: number): number {
  const light = nits / WHITE_NITS;
  const excess = (light - KNEE) / (1 - KNEE);
  return light <= KNEE ? light : KNEE + ((1 - KNEE) * excess) / (1 + excess);
}

/** ITU-R BT.2100, table 4. */
const pq: Transfer = (value) => {
  const power = value ** (1 / 78.84375);
  const ratio = Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power);
  return toneMap(10_000 * ratio ** (1 / 0.1593017578125));
};

/** ITU-R BT.2100, table 5, for a display of 1,000 nits. */
const hlg: Transfer = (value) => {
  const scene =
    value <= 0.5 ? value ** 2 / 3 : (Math.exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return toneMap(1000 * scene ** 1.2);
};

/** By the code points of ITU-T H.273. Browsers show the video curves of a still as sRGB's. */
export const TRANSFERS: Record<number, Transfer> = {
  ...Object.fromEntries([1, 2, 6, 7, 13, 14, 15].map((code) => [code, srgb])),
  4: (value) => value ** 2.2,
  5: (value) => value ** 2.8,
  8: (value) => value,
  16: pq,
  18: hlg,
};
