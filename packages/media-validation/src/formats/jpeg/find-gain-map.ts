import { hasAscii } from '../../bytes.ts';
import type { GainMap } from '../../images/look.ts';
import { join } from '../../join.ts';
import { fixedProfile, spaceWithPrimariesOf } from '../../metadata/colour-spaces.ts';
import { openTiff, TYPE } from '../../metadata/tiff-directory.ts';
import type { Rules } from '../../policy.ts';
import { throwRefusal, Unreadable } from '../../refusal.ts';
import { copyCoding } from './coding.ts';
import { announcedIn, INDEX_TAGS, parametersIn, type Standards } from './gain-map.ts';
import { checkGainMap } from './policy.ts';
import { readSegments, type Segment } from './reader.ts';
import { PICTURE_INDEX, profileIn, profileParts, SOI } from './segments.ts';

const MAX_PICTURES = 8;
const ENTRY_WORDS = 4;

/**
 * Where the index says that the other pictures start. An editor that changes the first picture may
 * leave the index stale, with the map right after that picture or at the file's end.
 */
function placesToLook(file: Uint8Array, segments: readonly Segment[]): number[] {
  const segment = segments.find(PICTURE_INDEX.is);
  const body = segment && PICTURE_INDEX.bodyOf(segment);
  const index = body && openTiff(body);
  const entries = index?.directoryAt(index.first).fields.get(INDEX_TAGS.entries);
  const words =
    index?.numbersOf(entries && { ...entries, type: TYPE.long }, ENTRY_WORDS * MAX_PICTURES) ?? [];
  const origin = (body?.byteOffset ?? 0) - file.byteOffset;
  const [stated, fromEnd]: [number[], number[]] = [[], []];
  for (let at = ENTRY_WORDS; at + ENTRY_WORDS <= words.length; at += ENTRY_WORDS) {
    stated.push(origin + (words[at + 2] ?? 0));
    fromEnd.push(file.length - (words[at + 1] ?? 0));
  }
  const end = segments.at(-1)?.end ?? 0;
  return [...new Set([...stated, end, ...fromEnd])].filter(
    (start) => start >= end && hasAscii(file, start, SOI),
  );
}

function cleanedMap(
  bytes: Uint8Array,
  announced: Standards,
  rules: Rules,
): (GainMap & { length: number }) | undefined {
  const segments = [...readSegments(bytes)];
  const parameters = parametersIn(segments, announced);
  if (!parameters) return undefined;
  // Only the primaries count: they name the space in which the map is applied.
  const space = spaceWithPrimariesOf(profileIn(segments));
  const { opening, whole } = copyCoding(bytes, segments);
  const { parts, ...standards } = parameters;
  const image = join([
    ...opening,
    ...(space ? profileParts(fixedProfile(space)) : []),
    ...parts,
    ...whole,
  ]);
  checkGainMap(image, standards, throwRefusal, rules);
  return { image, ...standards, length: segments.at(-1)?.end ?? 0 };
}

/** An original's Ultra HDR or ISO 21496-1 gain map, cleaned, and where it lay. A damaged one is not found. */
export function findGainMap(
  file: Uint8Array,
  segments: readonly Segment[],
  rules: Rules,
): { gainMap: GainMap; start: number; end: number } | undefined {
  const places = placesToLook(file, segments);
  if (places.length === 0) return undefined;
  const announced = announcedIn(segments);
  for (const start of announced.hasXmp || announced.hasIso ? places : []) {
    try {
      const found = cleanedMap(file.subarray(start), announced, rules);
      if (!found) continue;
      const { length, ...gainMap } = found;
      return { gainMap, start, end: start + length };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }
  return undefined;
}
