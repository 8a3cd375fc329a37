import { ascii, hasAscii, u16be, u32be } from '../bytes.ts';

export type ColourModel = 'grey' | 'rgb' | 'cmyk';

/** What a profile does to a picture. */
export type ProfileEffect =
  | { kind: 'none' }
  /** The primaries of sRGB, with a plain power curve. */
  | { kind: 'gamma'; gamma: number }
  | { kind: 'other' };

/** From a stored value to light, both from 0 to 1. */
type Curve = (value: number) => number;

const SPACES: Record<string, ColourModel> = { GRAY: 'grey', 'RGB ': 'rgb', CMYK: 'cmyk' };

/** The XYZ of sRGB's primaries under D50. */
const SRGB_PRIMARIES = {
  rXYZ: [0.4361, 0.2225, 0.0139],
  gXYZ: [0.3851, 0.7169, 0.0971],
  bXYZ: [0.1431, 0.0606, 0.7141],
};
/** Makers of sRGB profiles disagree in the third decimal. The nearest other space is off by 0.015. */
const PRIMARY_TOLERANCE = 0.003;
const CURVE_TOLERANCE = 1 / 255;
const SAMPLES = Array.from({ length: 52 }, (_, step) => step / 51);

const TAG_TABLE = 128;
const MAX_TAGS = 200;

const fixed = (bytes: Uint8Array, at: number): number => (u32be(bytes, at) | 0) / 2 ** 16;

/** Undefined for a profile that viewers would ignore as damaged. */
function readTags(profile: Uint8Array): Map<string, Uint8Array> | undefined {
  const count = u32be(profile, TAG_TABLE);
  if (!hasAscii(profile, 36, 'acsp') || count > MAX_TAGS) return undefined;
  const tags = new Map<string, Uint8Array>();
  for (let at = TAG_TABLE + 4; at < TAG_TABLE + 4 + 12 * count; at += 12) {
    const start = u32be(profile, at + 4);
    const end = start + u32be(profile, at + 8);
    if (end <= profile.length) tags.set(ascii(profile, at, 4), profile.subarray(start, end));
  }
  return tags;
}

function tabledCurve(tag: Uint8Array): Curve {
  const count = u32be(tag, 8);
  if (count <= 1) return (value) => value ** (count === 0 ? 1 : u16be(tag, 12) / 256);
  return (value) => {
    const position = value * (count - 1);
    const index = Math.floor(position);
    const [below, above] = [u16be(tag, 12 + 2 * index), u16be(tag, 14 + 2 * index)];
    return (below + (above - below) * (position - index)) / 0xffff;
  };
}

/** The five functions of ICC.1, with its names for their parameters. */
function parametricCurve(tag: Uint8Array): Curve {
  const type = u16be(tag, 8);
  const [g = 1, a = 1, b = 0, c = 0, d = 0, e = 0, f = 0] = Array.from(
    { length: [1, 3, 4, 5, 7][type] ?? 0 },
    (_, index) => fixed(tag, 12 + 4 * index),
  );
  if (type < 3) return (value) => Math.max(0, a * value + b) ** g + c;
  return (value) => (value >= d ? (a * value + b) ** g + e : c * value + f);
}

function readCurve(tag: Uint8Array | undefined): Curve | undefined {
  if (tag && hasAscii(tag, 0, 'curv')) return tabledCurve(tag);
  return tag && hasAscii(tag, 0, 'para') ? parametricCurve(tag) : undefined;
}

const encodeSrgb = (light: number): number =>
  light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;

function undoes(encode: (light: number) => number, curves: readonly Curve[]): boolean {
  return curves.every((curve) =>
    SAMPLES.every((value) => Math.abs(encode(curve(value)) - value) <= CURVE_TOLERANCE),
  );
}

function hasSrgbPrimaries(tags: Map<string, Uint8Array>): boolean {
  return Object.entries(SRGB_PRIMARIES).every(([name, xyz]) => {
    const tag = tags.get(name);
    return xyz.every(
      (value, axis) => tag && Math.abs(fixed(tag, 8 + 4 * axis) - value) <= PRIMARY_TOLERANCE,
    );
  });
}

/** Judges a profile by its numbers, never by its name. */
export function effectOfProfile(profile: Uint8Array, model: ColourModel): ProfileEffect {
  const tags = readTags(profile);
  // Viewers ignore a profile that does not fit the picture.
  if (!tags || SPACES[ascii(profile, 16, 4)] !== model) return { kind: 'none' };
  // A lookup table wins over the primaries and curves beside it.
  if (['A2B0', 'A2B1', 'D2B0'].some((name) => tags.has(name))) return { kind: 'other' };

  const names = model === 'grey' ? ['kTRC'] : ['rTRC', 'gTRC', 'bTRC'];
  const curves = names.flatMap((name) => readCurve(tags.get(name)) ?? []);
  const [first] = curves;
  if (!first || curves.length < names.length) return { kind: 'none' };
  if (model !== 'grey' && !hasSrgbPrimaries(tags)) return { kind: 'other' };
  if (undoes(encodeSrgb, curves)) return { kind: 'none' };

  const gamma = Math.log(first(0.5)) / Math.log(0.5);
  const isPower = gamma >= 0.5 && gamma <= 5 && undoes((light) => light ** (1 / gamma), curves);
  return isPower ? { kind: 'gamma', gamma } : { kind: 'other' };
}
