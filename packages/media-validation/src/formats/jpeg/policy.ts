import { hasAscii, u16be, u8 } from '../../bytes.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  refusalAt,
  repeated,
  trailingData,
  unexpected,
  Unreadable,
  type Place,
  type Report,
} from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { notASegment, readSegments, type Segment } from './reader.ts';
import { tablesLength } from './tables.ts';

interface Rule {
  /** The length that the payload's own fields add up to. */
  length: (payload: Uint8Array) => number;
  /** May occur once, before the first scan. */
  isHeader?: true;
  /** Tells the allowed use of an application segment from all others. */
  matches?: (payload: Uint8Array) => boolean;
}

const FRAME: Rule = { isHeader: true, length: (payload) => 6 + 3 * u8(payload, 5) };

const ALLOWED: Record<string, Rule> = {
  APP0: {
    isHeader: true,
    length: () => 14,
    // The last two bytes are the size of a thumbnail.
    matches: (payload) => hasAscii(payload, 0, 'JFIF\0') && u16be(payload, 12) === 0,
  },
  APP14: { isHeader: true, length: () => 12, matches: (payload) => hasAscii(payload, 0, 'Adobe') },
  SOF0: FRAME,
  // Baseline, except that its tables may have 16 bits: libjpeg writes it at low quality.
  SOF1: FRAME,
  SOF2: FRAME,
  DQT: { length: (payload) => tablesLength('DQT', payload) },
  DHT: { length: (payload) => tablesLength('DHT', payload) },
  DRI: { length: () => 2 },
  SOS: { length: (payload) => 4 + 2 * u8(payload, 0) },
  EOI: { length: () => 0 },
};

const isFrame = ({ name }: Segment): boolean => name.startsWith('SOF');

function checkSegment(segment: Segment, report: Report): Rule | undefined {
  const { name, payload } = segment;
  if (name === 'STRAY') throw new Unreadable(notASegment(segment));
  const rule = ALLOWED[name];
  if (isFrame(segment) && (!rule || u8(payload, 0) !== 8)) {
    throw new Unreadable(
      refusalAt('unsupported_codec', segment, 'is neither baseline nor progressive 8-bit coding'),
    );
  }
  if (rule && (rule.matches?.(payload) ?? true)) {
    checkLength(segment, payload.length, rule.length(payload), report);
    return rule;
  }
  report(/^(APP|COM)/.test(name) ? metadata(segment) : unexpected(segment, 'is not allowed'));
  return undefined;
}

export function checkJpeg(bytes: Uint8Array, report: Report): Dimensions & Place {
  const headers = new Set<Rule>();
  let frame: Segment | undefined;
  let scans = 0;

  for (const segment of readSegments(bytes)) {
    const rule = checkSegment(segment, report);
    if (rule?.isHeader) {
      if (headers.has(rule)) report(repeated(segment));
      else if (scans > 0) report(misplaced(segment));
      headers.add(rule);
    }
    if (isFrame(segment)) frame ??= segment;
    if (segment.name === 'SOS') scans += 1;
    if (segment.name === 'EOI' && segment.end < bytes.length) report(trailingData(segment.end));
  }

  if (!frame || scans === 0) {
    throw new Unreadable(malformed({ element: 'JPEG data', offset: 0 }, 'holds no picture'));
  }
  const { element, offset, payload } = frame;
  return { element, offset, width: u16be(payload, 3), height: u16be(payload, 1) };
}
