import { ascii, hasAscii, u16be, u32be } from '../bytes.ts';

export type ColourModel = 'grey' | 'rgb' | 'cmyk';

/** From a stored value to light, both from 0 to 1. */
export type Curve = (value: number) => number;

/** What a profile says, where primaries and curves say all of it. A grey one has no primaries. */
export interface ProfileNumbers {
  /** The XYZ of red, green and blue. */
  colorants: number[];
  curves: Curve[];
}

const SPACES: Record<string, ColourModel> = { GRAY: 'grey', 'RGB ': 'rgb', CMYK: 'cmyk' };

export const TAG_TABLE = 128;
const MAX_TAGS = 200;

const fixed = (bytes: Uint8Array, at: number): number => (u32be(bytes, at) | 0) / 2 ** 16;

/** Undefined for a profile that viewers would ignore as damaged. */
export function readTags(profile: Uint8Array): Map<string, Uint8Array> | undefined {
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

/** Undefined for a profile that viewers ignore: a damaged one, or one that does not fit the picture. */
export function readProfile(
  profile: Uint8Array,
  model: ColourModel,
): ProfileNumbers | 'lookup table' | undefined {
  const tags = readTags(profile);
  if (!tags || SPACES[ascii(profile, 16, 4)] !== model) return undefined;
  // A lookup table wins over the primaries and curves beside it.
  if (['A2B0', 'A2B1', 'D2B0'].some((name) => tags.has(name))) return 'lookup table';

  const channels = model === 'grey' ? ['k'] : ['r', 'g', 'b'];
  const curves = channels.flatMap((channel) => readCurve(tags.get(`${channel}TRC`)) ?? []);
  const colorants = channels.flatMap((channel) => {
    const tag = tags.get(`${channel}XYZ`);
    return tag ? [fixed(tag, 8), fixed(tag, 12), fixed(tag, 16)] : [];
  });
  const isWhole = curves.length === channels.length && (model === 'grey' || colorants.length === 9);
  return isWhole ? { colorants, curves } : undefined;
}
