import { hasAscii } from '../../bytes.ts';
import type { Rules } from '../../policy.ts';
import type { ColourType } from './header.ts';
import type { Chunk } from './reader.ts';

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
}

const byColour =
  (lengths: (context: Context) => Partial<Record<ColourType, number>>): Rule['length'] =>
  (context) =>
    lengths(context)[context.colour];

const BEFORE_PALETTE = ['PLTE', 'IDAT'];

const ALLOWED: Record<string, Rule> = {
  IHDR: { length: () => 13 },
  cHRM: { length: () => 32, before: BEFORE_PALETTE },
  gAMA: { length: () => 4, before: BEFORE_PALETTE },
  sRGB: { length: () => 1, before: BEFORE_PALETTE },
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
  // Only a snapshot: see `ruleFor`.
  tEXt: { length: ({ actual }) => actual },
  IEND: { length: () => 0 },
};

export function ruleFor({ type, payload }: Chunk, options: Rules): Rule | undefined {
  const { snapshotKeywords = SNAPSHOT_KEYWORDS } = options;
  const isOtherText =
    type === 'tEXt' && !snapshotKeywords.some((word) => hasAscii(payload, 0, `${word}\0`));
  return isOtherText ? undefined : ALLOWED[type];
}
