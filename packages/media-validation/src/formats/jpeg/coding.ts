import { u8 } from '../../bytes.ts';
import type { Coding } from '../../images/picture.ts';
import { join, type Part } from '../../join.ts';
import { Unreadable } from '../../refusal.ts';
import { isFrame, noPicture, readTables, type Segment } from './reader.ts';
import { ADOBE, EOI, JFIF, segmentParts, SOI } from './segments.ts';

const CODING_SEGMENTS = new Set(['DQT', 'DHT', 'DRI', 'SOS']);

export const isCoding = (segment: Segment): boolean =>
  CODING_SEGMENTS.has(segment.name) || isFrame(segment);

/** The three bytes that describe each component in a frame header. */
function componentsOf({ payload }: Segment): { sampling: number; table: number }[] {
  const components = [];
  for (let at = 6; components.length < u8(payload, 5); at += 3)
    components.push({ sampling: u8(payload, at + 1), table: u8(payload, at + 2) });
  return components;
}

/** Where a decoder keeps a table. A Huffman table's number has its class in the high half, as in its first byte. */
const slotOf = (kind: 'DQT' | 'DHT', first: number): number =>
  kind === 'DQT' ? 0x100 + (first & 0x0f) : first;
const RESTART_SLOT = 0x200;

function slotsUsedBy(scan: Segment, frame: Segment): number[] {
  const { payload } = scan;
  const count = Math.min(u8(payload, 0), 4);
  const isProgressive = frame.name === 'SOF2';
  const isAc = u8(payload, 1 + 2 * count) > 0;
  const isRefinement = u8(payload, 3 + 2 * count) >> 4 > 0;

  const slots: number[] = [];
  for (let at = 1; at < 1 + 2 * count; at += 2) {
    const tables = u8(payload, at + 1);
    if (!isProgressive || (!isAc && !isRefinement)) slots.push(slotOf('DHT', tables >> 4));
    if (!isProgressive || isAc) slots.push(slotOf('DHT', 0x10 | (tables & 0x0f)));
  }
  return slots;
}

/** Some phones leave zeros in the last three bytes, which sequential coding fixes. */
function scanHeader({ payload }: Segment, frame: Segment): Uint8Array {
  return frame.name === 'SOF2' ? payload : join([payload.subarray(0, -3), [0, 63, 0]]);
}

/** Copies the frame and its scans, with only the tables that a scan uses. The outline has empty scans. */
function copyScans(
  bytes: Uint8Array,
  segments: readonly Segment[],
  frame: Segment,
): { whole: Part[]; outline: Part[] } {
  const quantization = componentsOf(frame)
    .slice(0, 4)
    .map(({ table }) => slotOf('DQT', table));
  // A table is written where it stood, but only once a later scan has asked for it.
  const latest = new Map<number, Uint8Array>();
  const used = new Set<Uint8Array | undefined>();
  const pieces = segments.map((segment) => {
    const { name, payload } = segment;
    if (name === 'DQT' || name === 'DHT') {
      const tables = readTables(name, payload);
      for (const table of tables) latest.set(slotOf(name, u8(table, 0)), table);
      return tables;
    }
    if (name === 'DRI') {
      latest.set(RESTART_SLOT, payload);
      return [payload];
    }
    const own = name === 'SOS' ? scanHeader(segment, frame) : payload;
    used.add(own);
    if (name === 'SOS')
      for (const slot of [RESTART_SLOT, ...quantization, ...slotsUsedBy(segment, frame)])
        used.add(latest.get(slot));
    return [own];
  });

  const [whole, outline]: [Part[], Part[]] = [[], []];
  for (const [index, { name, marker, payload, end }] of segments.entries()) {
    const kept = pieces[index]?.filter((piece) => used.has(piece)) ?? [];
    if (kept.length === 0) continue;
    const parts = segmentParts(marker, ...kept);
    outline.push(...parts);
    whole.push(...parts);
    if (name === 'SOS')
      whole.push(bytes.subarray(payload.byteOffset - bytes.byteOffset + payload.length, end));
  }
  return { whole, outline };
}

/** The two segments that say how the colours are coded, with no number of the original's but that. */
function openingOf(headers: readonly Segment[]): Part[] {
  const adobe = headers.findLast((segment) => ADOBE.is(segment) && segment.payload.length >= 12);
  return [
    SOI,
    // Square pixels and no thumbnail. It tells a decoder that the data is YCbCr.
    ...(headers.some(JFIF.is) ? JFIF.write([1, 1, 0, 0, 1, 0, 1, 0, 0]) : []),
    ...(adobe ? ADOBE.write([0, 100, 0, 0, 0, 0, u8(adobe.payload, 11)]) : []),
  ];
}

/** All that a decoder needs. A file is the `opening`, then any other segments, then `whole`. */
export function copyCoding(
  bytes: Uint8Array,
  segments: readonly Segment[],
): { coding: Coding; headers: Segment[]; opening: Part[]; whole: Part[]; outline: Part[] } {
  const frame = segments.find(isFrame);
  const firstScan = segments.find(({ name }) => name === 'SOS');
  if (!frame || !firstScan) throw new Unreadable(noPicture());
  const headers = segments.slice(0, segments.indexOf(firstScan));
  const components = componentsOf(frame);
  const { whole, outline } = copyScans(bytes, segments.filter(isCoding), frame);
  return {
    coding: {
      format: 'jpeg',
      isGrey: components.length === 1,
      isCmyk: components.length === 4,
      hasFullChroma: components.every(({ sampling }) => sampling === components[0]?.sampling),
      isSequential: frame.name !== 'SOF2' && u8(firstScan.payload, 0) === components.length,
    },
    headers,
    opening: openingOf(headers),
    whole: [...whole, EOI],
    outline: [...outline, EOI],
  };
}
