// The boxes of ISO/IEC 14496-12, which MP4, QuickTime, 3GP, M4A, HEIC and AVIF files are made of.

import type { ByteSource } from '../../byte-source.ts';
import { ascii, isAllZero, u16be, u32be, u64be } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, refusalAt, truncated, Unreadable, type Place } from '../../refusal.ts';

const MAX_TOP_LEVEL_BOXES = 1024;
const MAX_DEPTH = 32;
/** The tables of four hours at 60 frames a second, with sound, take about 25 MiB. */
const MAX_TREE_BYTES = 64 * 1024 * 1024;

/** Where a box lies in the file. It begins at `offset`, and its payload runs from `start` to `end`. */
export interface BoxSpan extends Place {
  type: string;
  start: number;
  end: number;
}

/** A box in memory. `fields` is the payload up to the first child, or all of a leaf's. */
export interface Box extends BoxSpan {
  fields: Uint8Array;
  children: Box[];
}

export const VIDEO_ENTRY_BYTES = 78;

/** QuickTime's later sound descriptions are longer. */
export const soundEntryBytes = (payload: Uint8Array): number =>
  [28, 44, 64][u16be(payload, 8)] ?? 28;

const each = <Value>(types: string, value: Value): [string, Value][] =>
  types.split(' ').map((type) => [type, value]);

/** The boxes that always hold others, with the length of the fields before their first child. */
const CONTAINERS = new Map<string, (payload: Uint8Array) => number>([
  ...each('moov trak edts mdia minf dinf stbl moof traf iprp ipco', () => 0),
  ...each('dref stsd', () => 8),
  ...each('avc1 hvc1', () => VIDEO_ENTRY_BYTES),
  ...each('mp4a alac Opus', soundEntryBytes),
]);

/** `header` holds the bytes at `offset`. A size of zero means "up to `limit`". */
function readSpan(format: string, header: Uint8Array, offset: number, limit: number): BoxSpan {
  const type = ascii(header, 4, 4);
  const compactSize = u32be(header, 0);
  const start = offset + (compactSize === 1 ? 16 : 8);
  const size = compactSize === 1 ? u64be(header, 8) : compactSize || limit - offset;
  return { element: `${format} box ${type}`.trimEnd(), offset, type, start, end: offset + size };
}

/** Yields the top-level boxes of a movie, reading only their headers. */
export async function* readTopLevel(
  source: ByteSource,
  maxBoxes = MAX_TOP_LEVEL_BOXES,
): AsyncGenerator<BoxSpan> {
  const count = elementCounter(maxBoxes);
  for (let offset = 0; offset < source.size;) {
    const span = readSpan('MP4', await source.read(offset, 16), offset, source.size);
    count(span);
    if (Math.max(span.start, span.end) > source.size) throw new Unreadable(truncated(span));
    if (span.end < span.start) throw new Unreadable(malformed(span, 'has an impossible size'));
    yield span;
    offset = span.end;
  }
}

export interface TreeOptions {
  /** Boxes that already count towards the limit. */
  boxesSoFar?: readonly BoxSpan[];
  /** Says whether a box may end in bytes that are not a box. By default none may. */
  excusesSlack?: (parent: BoxSpan, slack: Uint8Array) => boolean;
}

function parseTree(
  root: BoxSpan,
  bytes: Uint8Array,
  rootFieldBytes: number | undefined,
  { boxesSoFar = [], excusesSlack }: TreeOptions,
): Box {
  const [format = ''] = root.element.split(' ', 1);
  const between = (start: number, end: number): Uint8Array =>
    bytes.subarray(start - root.start, end - root.start);
  const count = elementCounter();
  boxesSoFar.forEach(count);

  function fieldBytesOf(span: BoxSpan, payload: Uint8Array, parent?: BoxSpan): number {
    if (!parent && rootFieldBytes !== undefined) return Math.min(rootFieldBytes, payload.length);
    // QuickTime's wave box, and Apple Lossless, hold a leaf with the name of their sample entry.
    if (parent?.type === 'wave' || parent?.type === 'alac') return payload.length;
    return CONTAINERS.get(span.type)?.(payload) ?? payload.length;
  }

  function readBox(span: BoxSpan, depth: number, parent?: BoxSpan): Box {
    if (depth > MAX_DEPTH) {
      throw new Unreadable(refusalAt('too_complex', span, `is nested more than ${MAX_DEPTH} deep`));
    }
    const payload = between(span.start, span.end);
    const fieldBytes = fieldBytesOf(span, payload, parent);
    if (fieldBytes > payload.length)
      throw new Unreadable(malformed(span, 'is shorter than its fields'));

    const children: Box[] = [];
    for (let at = span.start + fieldBytes; at < span.end;) {
      const rest = between(at, span.end);
      // Apple's writers end some lists with four zero bytes.
      if (rest.length === 4 && isAllZero(rest)) break;
      const child = readSpan(format, rest, at, span.end);
      count(child);
      if (child.end > span.end || child.end < child.start) {
        if (excusesSlack?.(span, rest)) break;
        if (span.type === '' && child.end > span.end) throw new Unreadable(truncated(child));
        throw new Unreadable(malformed(child, `does not fit in its ${span.type || 'outer'} box`));
      }
      children.push(readBox(child, depth + 1, span));
      at = child.end;
    }
    const { element, offset, type, start, end } = span;
    return { element, offset, type, start, end, fields: payload.subarray(0, fieldBytes), children };
  }
  return readBox(root, 1);
}

/** Reads a top-level box into memory, with all that it holds. */
export async function readTree(
  source: ByteSource,
  root: BoxSpan,
  options: TreeOptions = {},
): Promise<Box> {
  if (root.end - root.start > MAX_TREE_BYTES) {
    throw new Unreadable(
      refusalAt('too_complex', root, `is over the limit of ${MAX_TREE_BYTES} bytes`),
    );
  }
  return parseTree(root, await source.read(root.start, root.end - root.start), undefined, options);
}

/** A whole file in memory, as a box of no type that holds the top-level ones. `format` names them. */
export function readFileTree(file: Uint8Array, format: string, options: TreeOptions = {}): Box {
  const root = { element: `${format} data`, offset: 0, type: '', start: 0, end: file.length };
  return parseTree(root, file, 0, options);
}

/** Reads the boxes in one that was taken for a leaf. By default it stops at one that is not whole. */
export function openBox(
  box: Box,
  fieldBytes = 0,
  options: TreeOptions = { excusesSlack: () => true },
): Box {
  return CONTAINERS.has(box.type) ? box : parseTree(box, box.fields, fieldBytes, options);
}

export const boxesOf = (parent: Box, type: string): Box[] =>
  parent.children.filter((child) => child.type === type);

/** The first box along a path of types. */
export function findBox(parent: Box, ...path: string[]): Box | undefined {
  return path.reduce<Box | undefined>(
    (box, type) => box?.children.find((child) => child.type === type),
    parent,
  );
}

export function requireBox(parent: Box, ...path: string[]): Box {
  const box = findBox(parent, ...path);
  if (!box) throw new Unreadable(malformed(parent, `has no ${path.join('/')} box`));
  return box;
}
