import { hasAscii, haveSameBytes, u16be, u8 } from '../../bytes.ts';
import { join, type Part } from '../../join.ts';
import { pixelRefusal } from '../../limits.ts';
import { isFixedProfile } from '../../metadata/colour-spaces.ts';
import { asDisplayed, fixedOrientationIn, type Orientation } from '../../metadata/exif.ts';
import type { Allowance, Rules } from '../../policy.ts';
import {
  checkLength,
  metadata,
  misplaced,
  refusalAt,
  repeated,
  throwRefusal,
  trailingData,
  unexpected,
  Unreadable,
  type Place,
  type Report,
} from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { announcedIn, indexParts, parametersIn, type Standards } from './gain-map.ts';
import {
  isFrame,
  noPicture,
  notASegment,
  readSegments,
  tablesLength,
  type Segment,
} from './reader.ts';
import { ADOBE, EXIF, ISO_GAIN_MAP, JFIF, PICTURE_INDEX, PROFILE, SOI, XMP } from './segments.ts';

interface Rule {
  /** The length that the payload's own fields add up to. */
  length: (payload: Uint8Array) => number;
  /** May occur once, before the first scan. */
  isHeader?: true;
  /** Tells the allowed use of an application segment from all others. */
  matches?: (segment: Segment) => boolean;
  needs?: Allowance;
}

const FRAME: Rule = { isHeader: true, length: (payload) => 6 + 3 * u8(payload, 5) };

const fixedBlock = (needs: Allowance, matches: Rule['matches']): Rule => ({
  isHeader: true,
  length: (payload) => payload.length,
  matches,
  needs,
});

function orientationIn(segment: Segment): Orientation | undefined {
  const body = EXIF.bodyOf(segment);
  return EXIF.is(segment) && body[0] === 0 ? fixedOrientationIn(body.subarray(1)) : undefined;
}

const ALLOWED: Record<string, Rule> = {
  APP0: {
    isHeader: true,
    length: () => 14,
    // The last two bytes are the size of a thumbnail.
    matches: (segment) => JFIF.is(segment) && u16be(segment.payload, 12) === 0,
  },
  APP1: fixedBlock('orientation', (segment) => orientationIn(segment) !== undefined),
  APP2: fixedBlock('colour_space', (segment) => {
    const body = PROFILE.bodyOf(segment);
    return PROFILE.is(segment) && u16be(body, 0) === 0x0101 && isFixedProfile(body.subarray(2));
  }),
  APP14: { isHeader: true, length: () => 12, matches: ADOBE.is },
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

function checkSegment(
  segment: Segment,
  report: Report,
  allows: readonly Allowance[],
): Rule | undefined {
  const { name, payload } = segment;
  if (name === 'STRAY') throw new Unreadable(notASegment(segment));
  const rule = ALLOWED[name];
  if (isFrame(segment) && (!rule || u8(payload, 0) !== 8)) {
    throw new Unreadable(
      refusalAt('unsupported_codec', segment, 'is neither baseline nor progressive 8-bit coding'),
    );
  }
  if (rule && (!rule.needs || allows.includes(rule.needs)) && (rule.matches?.(segment) ?? true)) {
    checkLength(segment, payload.length, rule.length(payload), report);
    return rule;
  }
  report(/^(APP|COM)/.test(name) ? metadata(segment) : unexpected(segment, 'is not allowed'));
  return undefined;
}

const isOfGainMap = (segment: Segment): boolean =>
  XMP.is(segment) || ISO_GAIN_MAP.is(segment) || PICTURE_INDEX.is(segment);

/** Checks one picture, up to its EOI. The segments of a gain map are left for the caller to judge. */
function checkPicture(
  bytes: Uint8Array,
  report: Report,
  allows: readonly Allowance[],
): { size: Dimensions & Place; ofGainMap: Segment[]; end: number } {
  const headers = new Set<Rule>();
  const ofGainMap: Segment[] = [];
  let frame: Segment | undefined;
  let orientation: Orientation | undefined;
  let [scans, end] = [0, 0];

  for (const segment of readSegments(bytes)) {
    if (allows.includes('gain_map') && scans === 0 && isOfGainMap(segment)) {
      ofGainMap.push(segment);
      continue;
    }
    const rule = checkSegment(segment, report, allows);
    if (rule?.isHeader) {
      if (headers.has(rule)) report(repeated(segment));
      else if (scans > 0) report(misplaced(segment));
      headers.add(rule);
    }
    if (rule?.needs === 'orientation') orientation = orientationIn(segment);
    if (isFrame(segment)) frame ??= segment;
    if (segment.name === 'SOS') scans += 1;
    end = segment.end;
  }

  if (!frame || scans === 0) throw new Unreadable(noPicture());
  const { element, offset, payload } = frame;
  const size = asDisplayed({ width: u16be(payload, 3), height: u16be(payload, 1) }, orientation);
  return { size: { element, offset, ...size }, ofGainMap, end };
}

/** Whether the segments stand in one run, and are these very bytes. */
const areExactly = (
  bytes: Uint8Array,
  segments: readonly Segment[],
  parts: readonly Part[],
): boolean =>
  haveSameBytes(bytes.subarray(segments[0]?.offset ?? 0, segments.at(-1)?.end ?? 0), join(parts));

/** A map is a bare JPEG, with its parameters by just the standards that were announced. */
export function checkGainMap(
  image: Uint8Array,
  announced: Standards,
  report: Report,
  { policy }: Rules,
): void {
  const { size, ofGainMap, end } = checkPicture(image, report, ['gain_map', 'colour_space']);
  const expected = parametersIn(ofGainMap, announced);
  const isWhole = expected?.hasXmp === announced.hasXmp && expected.hasIso === announced.hasIso;
  if (!isWhole || !areExactly(image, ofGainMap, expected.parts))
    report(metadata(ofGainMap[0] ?? size));
  const wrongSize = pixelRefusal(size, size, policy.maxJpegPixels);
  if (wrongSize) report(wrongSize);
  if (end < image.length) report(trailingData(end));
}

/** Whether the rest of the file is a gain map that passes, and the segments are its index. */
function hasFixedGainMap(
  bytes: Uint8Array,
  index: readonly Segment[],
  end: number,
  rules: Rules,
): boolean {
  const [first, last] = [index[0], index.at(-1)];
  const image = bytes.subarray(end);
  if (!first || !last || !hasAscii(image, 0, SOI)) return false;
  const announced = announcedIn(index);
  const expected = indexParts({ image, ...announced }, first.offset, end - last.end);
  if (!areExactly(bytes, index, expected)) return false;
  try {
    checkGainMap(image, announced, throwRefusal, rules);
    return true;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return false;
  }
}

export function checkJpeg(bytes: Uint8Array, report: Report, rules: Rules): Dimensions & Place {
  const { size, ofGainMap, end } = checkPicture(bytes, report, rules.policy.allows);
  if (hasFixedGainMap(bytes, ofGainMap, end, rules)) return size;
  for (const segment of ofGainMap) report(metadata(segment));
  if (end < bytes.length) report(trailingData(end));
  return size;
}
