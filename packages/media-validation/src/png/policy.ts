import { hasAscii } from '../bytes.ts';
import type { ValidationOptions } from '../limits.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  repeated,
  trailingData,
  Unreadable,
  type Report,
} from '../refusal.ts';
import { checkAnimation } from './animation.ts';
import { readHeader, type ColourType, type Header } from './header.ts';
import { hasRightCrc, readChunks, type Chunk } from './reader.ts';

const SNAPSHOT_KEYWORDS = ['buzz_agent_snapshot', 'buzz_team_snapshot'];

interface Context {
  colour: ColourType;
  paletteEntries: number;
  /** The chunk's actual length, for the rules that only bound it. */
  actual: number;
}

interface Rule {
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

function ruleFor({ type, payload }: Chunk, options: ValidationOptions): Rule | undefined {
  const { snapshotKeywords = SNAPSHOT_KEYWORDS } = options;
  const isOtherText =
    type === 'tEXt' && !snapshotKeywords.some((word) => hasAscii(payload, 0, `${word}\0`));
  return isOtherText ? undefined : ALLOWED[type];
}

export function checkPng(bytes: Uint8Array, report: Report, options: ValidationOptions): Header {
  const chunks: Chunk[] = [];
  const seen = new Set<string>();
  let header: Header | undefined;
  let paletteEntries = 0;

  for (const chunk of readChunks(bytes)) {
    const { type, payload } = chunk;
    header ??= readHeader(chunk);
    const rule = ruleFor(chunk, options);
    if (!rule) {
      report(metadata(chunk));
      continue;
    }

    const length = rule.length({ colour: header.colour, paletteEntries, actual: payload.length });
    const resumesImageData = type === 'IDAT' && seen.has(type) && chunks.at(-1)?.type !== type;
    const isLate = resumesImageData || rule.before?.some((other) => seen.has(other));
    if (seen.has(type) && !rule.repeats) report(repeated(chunk));
    else if (length === undefined || isLate) report(misplaced(chunk));
    else checkLength(chunk, payload.length, length, report);

    if (!hasRightCrc(bytes, chunk)) report(malformed(chunk, 'has a wrong CRC'));
    if (type === 'PLTE') paletteEntries = Math.floor(payload.length / 3);
    if (type === 'IEND' && chunk.end < bytes.length) report(trailingData(chunk.end));
    seen.add(type);
    chunks.push(chunk);
  }

  if (!header || !seen.has('IDAT')) {
    throw new Unreadable(malformed({ element: 'PNG data', offset: 0 }, 'holds no picture'));
  }
  if (header.colour === 'indexed' && !seen.has('PLTE'))
    report(malformed(header, 'needs a palette, and there is none'));
  checkAnimation(chunks, header, report);
  return header;
}
