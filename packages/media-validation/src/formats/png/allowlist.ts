import { hasAscii, haveSameBytes, u16be, u8 } from '../../bytes.ts';
import { isKnownCicp } from '../../metadata/cicp.ts';
import { fixedProfile, WIDE_SPACES } from '../../metadata/colour-spaces.ts';
import { fixedOrientationIn } from '../../metadata/exif.ts';
import type { Allowance, Rules } from '../../policy.ts';
import type { ColourType } from './header.ts';
import type { Chunk } from './reader.ts';
import { profilePayload } from './writer.ts';

const SNAPSHOT_KEYWORDS = ['buzz_agent_snapshot', 'buzz_team_snapshot'];

interface Context {
  colour: ColourType;
  paletteEntries: number;
  /** The chunk's actual length, for the rules that only bound it. */
  actual: number;
}

export interface Rule {
  /** The length of the chunk's fields, or undefined where this picture cannot have the chunk. */
  length: (context: Context) => number | undefined;
  /** Chunks that may not precede this one. */
  before?: string[];
  repeats?: true;
  /** Tells the allowed use of a chunk from all others. */
  matches?: (payload: Uint8Array, rules: Rules) => boolean;
}

const byColour =
  (lengths: (context: Context) => Partial<Record<ColourType, number>>): Rule['length'] =>
  (context) =>
    lengths(context)[context.colour];

const BEFORE_PALETTE = ['PLTE', 'IDAT'];

/** A chunk that the policy may allow, if its bytes are one of a few that we define. */
const fixedBlock = (
  needs: Allowance,
  before: string[],
  isFixed: (payload: Uint8Array) => boolean,
): Rule => ({
  length: ({ actual }) => actual,
  before,
  matches: (payload, { policy }) => policy.allows.includes(needs) && isFixed(payload),
});

/** The last two bytes of cICP: RGB, over the full range. */
export const FULL_RANGE_RGB = 0x0001;

const ALLOWED: Record<string, Rule> = {
  IHDR: { length: () => 13 },
  cHRM: { length: () => 32, before: BEFORE_PALETTE },
  gAMA: { length: () => 4, before: BEFORE_PALETTE },
  sRGB: { length: () => 1, before: BEFORE_PALETTE },
  iCCP: fixedBlock('colour_space', BEFORE_PALETTE, (payload) =>
    WIDE_SPACES.some((space) => haveSameBytes(payload, profilePayload(fixedProfile(space)))),
  ),
  cICP: fixedBlock(
    'colour_space',
    BEFORE_PALETTE,
    (payload) =>
      payload.length === 4 &&
      u16be(payload, 2) === FULL_RANGE_RGB &&
      isKnownCicp({ primaries: u8(payload, 0), transfer: u8(payload, 1) }),
  ),
  eXIf: fixedBlock('orientation', ['IDAT'], (payload) => fixedOrientationIn(payload) !== undefined),
  sBIT: {
    length: byColour(() => ({ grey: 1, greyAlpha: 2, rgb: 3, indexed: 3, rgbAlpha: 4 })),
    before: BEFORE_PALETTE,
  },
  PLTE: {
    length: ({ colour, actual }) =>
      colour.startsWith('grey')
        ? undefined
        : 3 * Math.max(1, Math.min(256, Math.floor(actual / 3))),
    before: ['bKGD', 'hIST', 'tRNS', 'IDAT'],
  },
  bKGD: {
    length: byColour(() => ({ indexed: 1, grey: 2, greyAlpha: 2, rgb: 6, rgbAlpha: 6 })),
    before: ['IDAT'],
  },
  hIST: {
    length: ({ paletteEntries }) => (paletteEntries > 0 ? 2 * paletteEntries : undefined),
    before: ['IDAT'],
  },
  tRNS: {
    length: byColour(({ actual, paletteEntries }) => ({
      grey: 2,
      rgb: 6,
      indexed: Math.min(actual, paletteEntries),
    })),
    before: ['IDAT'],
  },
  acTL: { length: () => 8, before: ['IDAT'] },
  fcTL: { length: () => 26, repeats: true },
  fdAT: { length: ({ actual }) => Math.max(actual, 4), repeats: true },
  IDAT: { length: ({ actual }) => actual, repeats: true },
  tEXt: {
    length: ({ actual }) => actual,
    matches: (payload, { snapshotKeywords = SNAPSHOT_KEYWORDS }) =>
      snapshotKeywords.some((word) => hasAscii(payload, 0, `${word}\0`)),
  },
  IEND: { length: () => 0 },
};

export function ruleFor({ type, payload }: Chunk, rules: Rules): Rule | undefined {
  const rule = ALLOWED[type];
  return (rule?.matches?.(payload, rules) ?? true) ? rule : undefined;
}
