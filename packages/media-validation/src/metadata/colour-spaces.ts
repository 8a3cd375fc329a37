// The wide colour spaces that a stored picture may have, and how a device's profile is matched to one.

import { haveSameBytes } from '../bytes.ts';
import { matrixProfile, parametricCurveTag, type CurveParameters } from './icc-writer.ts';
import { readProfile, type ColourModel, type Curve, type ProfileNumbers } from './icc.ts';
import { BT2020, BT709, colorantsOf, D65, P3, type Gamut } from './primaries.ts';

const SRGB_CURVE: CurveParameters = [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045];

// Validators compare these profiles byte for byte, so a released one must never change.
// prettier-ignore
const SPACES = {
  'Display P3': { gamut: P3, curve: SRGB_CURVE },
  'Adobe RGB': { gamut: [[0.64, 0.33], [0.21, 0.71], [0.15, 0.06], D65], curve: [563 / 256, 1, 0, 0, 0] },
  'Rec. 2020': { gamut: BT2020, curve: [1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081] },
  ProPhoto: { gamut: [[0.7347, 0.2653], [0.1596, 0.8404], [0.0366, 0.0001], [0.3457, 0.3585]], curve: [1.8, 1, 0, 0, 0] },
} satisfies Record<string, { gamut: Gamut; curve: CurveParameters }>;

export type WideSpace = keyof typeof SPACES;
export const WIDE_SPACES = Object.keys(SPACES) as WideSpace[];

const profiles: Partial<Record<WideSpace, Uint8Array>> = {};

/** The one ICC profile that a stored file may have for this colour space. */
export function fixedProfile(space: WideSpace): Uint8Array {
  const { gamut, curve } = SPACES[space];
  return (profiles[space] ??= matrixProfile(space, gamut, parametricCurveTag(curve)));
}

export const isFixedProfile = (profile: Uint8Array): boolean =>
  WIDE_SPACES.some((space) => haveSameBytes(profile, fixedProfile(space)));

/** What a profile does to a picture. */
export type ProfileEffect =
  | { kind: 'none' }
  /** The primaries of sRGB, with a plain power curve that is not that of most displays. */
  | { kind: 'gamma'; gamma: number }
  | { kind: 'wide'; space: WideSpace }
  | { kind: 'other' };

/** Makers of one space's profiles disagree in the third decimal. The nearest other space is off by 0.015. */
const PRIMARY_TOLERANCE = 0.003;
/** In steps of an 8-bit sRGB display. Profiles of a wide space differ on a linear piece near black. */
const CURVE_TOLERANCE = { srgb: 1 / 255, wide: 3 / 255 };
const SAMPLES = Array.from({ length: 52 }, (_, step) => step / 51);

const encodeSrgb = (light: number): number =>
  light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;

const agree = (
  curves: readonly Curve[],
  differenceAt: (light: number, value: number) => number,
  tolerance: number,
): boolean =>
  curves.every((curve) =>
    SAMPLES.every((value) => Math.abs(differenceAt(curve(value), value)) <= tolerance),
  );

function hasCurve(
  { curves }: ProfileNumbers,
  [g, a, b, c, d]: CurveParameters,
  tolerance: number,
): boolean {
  const expected: Curve = (value) => (value >= d ? (a * value + b) ** g : c * value);
  return agree(
    curves,
    (light, value) => encodeSrgb(light) - encodeSrgb(expected(value)),
    tolerance,
  );
}

const colorants = new Map<Gamut, number[]>();

function hasGamut(numbers: ProfileNumbers, gamut: Gamut): boolean {
  const expected = colorants.get(gamut) ?? colorantsOf(gamut).flat();
  colorants.set(gamut, expected);
  return expected.every(
    (xyz, at) => Math.abs((numbers.colorants[at] ?? NaN) - xyz) <= PRIMARY_TOLERANCE,
  );
}

const spaceByGamut = (numbers: ProfileNumbers): WideSpace | undefined =>
  WIDE_SPACES.find((space) => hasGamut(numbers, SPACES[space].gamut));

/** The wide space that has a profile's primaries, whatever its curves. */
export function spaceWithPrimariesOf(profile: Uint8Array): WideSpace | undefined {
  const numbers = readProfile(profile, 'rgb');
  return typeof numbers === 'object' ? spaceByGamut(numbers) : undefined;
}

/** Gamma 2.2 is how most displays show sRGB, and many profiles of that name use it. */
export const isDisplayGamma = (gamma: number): boolean => Math.abs(gamma - 2.2) <= 0.03;

function judgeProfile(profile: Uint8Array, model: ColourModel): ProfileEffect {
  const numbers = readProfile(profile, model);
  if (!numbers) return { kind: 'none' };
  if (numbers === 'lookup table') return { kind: 'other' };
  if (model !== 'grey' && !hasGamut(numbers, BT709)) {
    const space = spaceByGamut(numbers);
    const isMatch = space && hasCurve(numbers, SPACES[space].curve, CURVE_TOLERANCE.wide);
    return isMatch ? { kind: 'wide', space } : { kind: 'other' };
  }
  if (hasCurve(numbers, SRGB_CURVE, CURVE_TOLERANCE.srgb)) return { kind: 'none' };

  const gamma = Math.log(numbers.curves[0]?.(0.5) ?? NaN) / Math.log(0.5);
  const isPower =
    gamma >= 0.5 &&
    gamma <= 5 &&
    agree(numbers.curves, (light, value) => light ** (1 / gamma) - value, CURVE_TOLERANCE.srgb);
  if (!isPower) return { kind: 'other' };
  return isDisplayGamma(gamma) ? { kind: 'none' } : { kind: 'gamma', gamma };
}

const MAX_JUDGED = 8;
const MAX_JUDGED_BYTES = 8192;
/** All photos of one device have the same profile, so the latest answers are kept. */
const judged: { profile: Uint8Array; model: ColourModel; effect: ProfileEffect }[] = [];

/** Judges a profile by its numbers, never by its name. */
export function effectOfProfile(profile: Uint8Array, model: ColourModel): ProfileEffect {
  const known = judged.find((one) => one.model === model && haveSameBytes(one.profile, profile));
  if (known) return known.effect;
  const effect = judgeProfile(profile, model);
  if (profile.length <= MAX_JUDGED_BYTES) {
    judged.unshift({ profile: Uint8Array.from(profile), model, effect });
    judged.splice(MAX_JUDGED);
  }
  return effect;
}
