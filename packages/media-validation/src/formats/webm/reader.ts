import { readingAhead, type ByteSource } from '../../byte-source.ts';
import { ascii, u16be, u8 } from '../../bytes.ts';
import {
  childOf,
  childrenOf,
  headerIn,
  MAX_HEADER_BYTES,
  placeOf,
  uintOf,
  vintAt,
  widthAt,
  type Element,
  type ElementHeader,
} from '../../containers/ebml.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, refusalAt, truncated, Unreadable, type Place } from '../../refusal.ts';
import { ID, REPEATABLE, TRACK_TYPES, type Allowlist, type Rule } from './elements.ts';

export const FILE = { element: 'WebM data', offset: 0 };

/** An element is read whole. Encoders start a new cluster every few seconds. */
const MAX_ELEMENT_BYTES = 256 << 20;
const MAX_CHILDREN = 100_000;
/** Only the file's and the segment's own children have ids of four bytes. */
const isTopLevel = ({ id }: ElementHeader): boolean => id > 0xff_ffff;

export async function readElement(source: ByteSource, header: ElementHeader): Promise<Element> {
  if (header.end - header.start > MAX_ELEMENT_BYTES)
    throw new Unreadable(refusalAt('too_complex', placeOf(header), 'is longer than 256 MiB'));
  return { ...header, body: await source.read(header.start, header.end - header.start) };
}

export interface Layout {
  header: ElementHeader;
  segment: ElementHeader;
  /** The segment's children. A cluster of unknown length, or cut short, ends after its last whole child. */
  parts: ElementHeader[];
  /** Where the elements stop. */
  end: number;
}

export async function readLayout(file: ByteSource): Promise<Layout> {
  const source = readingAhead(file, 1 << 16);
  const headerAt = async (offset: number): Promise<ElementHeader | undefined> =>
    headerIn(await source.read(offset, Math.min(MAX_HEADER_BYTES, file.size - offset)), 0, offset);

  async function endOfCluster(cluster: ElementHeader): Promise<number> {
    const count = elementCounter(MAX_CHILDREN);
    const place = placeOf(cluster);
    let end = cluster.start;
    for (
      let child;
      (child = await headerAt(end)) && !isTopLevel(child) && child.end <= file.size;
    ) {
      count(place);
      end = child.end;
    }
    return end;
  }

  const header = await headerAt(0);
  const segment = header && header.end < file.size ? await headerAt(header.end) : undefined;
  if (header?.id !== ID.ebml || segment?.id !== ID.segment)
    throw new Unreadable(malformed(FILE, 'has no segment'));

  if (segment.end > file.size && segment.end < Infinity)
    throw new Unreadable(truncated(placeOf(segment)));

  const count = elementCounter(200_000);
  const parts: ElementHeader[] = [];
  let end = segment.start;
  for (let part; end < segment.end && (part = await headerAt(end)) && part.id !== ID.ebml;) {
    count(placeOf(part));
    if (part.end > file.size) {
      if (part.id !== ID.cluster) break;
      part = { ...part, end: await endOfCluster(part) };
    }
    parts.push(part);
    end = part.end;
  }
  return { header, segment, parts, end };
}

export function readPart(source: ByteSource, { parts }: Layout, id: number): Promise<Element> {
  const part = parts.find((each) => each.id === id);
  if (!part) throw new Unreadable(malformed(FILE, 'lacks its description or its list of tracks'));
  return readElement(source, part);
}

export function numberIn(parent: Element, id: number): number | undefined {
  const child = childOf(parent, id);
  return child && child.body.length <= 8 ? uintOf(child.body) : undefined;
}

/** Writers may pad text with zeros. */
export const textIn = ({ body }: Element): string => ascii(body, 0, 64).replace(/\0+$/, '');

export interface Track {
  entry: Element;
  number: number;
  kind: 'video' | 'audio' | 'other';
  codec: string;
}

export function tracksIn(list: Element): Track[] {
  const count = elementCounter(1000, 'tracks');
  return [...childrenOf(list)]
    .filter(({ id }) => id === ID.trackEntry)
    .map((entry) => {
      count(placeOf(entry));
      const type = numberIn(entry, ID.trackType);
      const codec = childOf(entry, ID.codecId);
      return {
        entry,
        number: numberIn(entry, ID.trackNumber) ?? 0,
        kind: type === TRACK_TYPES.video ? 'video' : type === TRACK_TYPES.audio ? 'audio' : 'other',
        codec: codec ? textIn(codec) : '',
      };
    });
}

export const isOpusAlone = ([track, ...others]: readonly Track[]): boolean =>
  track?.codec === 'A_OPUS' && others.length === 0 && !childOf(track.entry, ID.contentEncodings);

export interface Block {
  /** A simple block, or a group around one. */
  element: Element;
  track: number;
  /** From its cluster's. */
  time: number;
  isKeyframe: boolean;
}

/** Four hours at 120 frames a second, with two sound tracks, are about three million. */
export const blockCounter = (): ((place: Place) => void) => elementCounter(4_000_000, 'frames');

export function* blocksIn(
  cluster: Element,
  countInFile?: (place: Place) => void,
): Generator<Block> {
  const count = elementCounter(MAX_CHILDREN);
  const place = placeOf(cluster);
  for (const element of childrenOf(cluster)) {
    count(place);
    countInFile?.(place);
    const isGroup = element.id === ID.blockGroup;
    if (!isGroup && element.id !== ID.simpleBlock) continue;
    const body = isGroup ? childOf(element, ID.block)?.body : element.body;
    const width = body ? widthAt(body, 0) : 0;
    if (!body || body.length < width + 3)
      throw new Unreadable(malformed(placeOf(element), 'holds no frame'));
    const isKeyframe = isGroup ? !childOf(element, ID.referenceBlock) : u8(body, width + 2) >= 0x80;
    yield { element, track: vintAt(body, 0), time: (u16be(body, width) << 16) >> 16, isKeyframe };
  }
}

/** An element's children, each with its rule, or with none if it is off the allowlist. */
export function* judgeChildren(
  parent: Element,
  allowlist: Allowlist,
): Generator<[child: Element, rule: Rule | undefined]> {
  const count = elementCounter(MAX_CHILDREN);
  const seen = new Set<number>();
  const place = placeOf(parent);
  for (const child of childrenOf(parent)) {
    count(place);
    const rule = allowlist[child.id];
    const fits =
      rule instanceof RegExp
        ? child.body.length <= 64 && rule.test(textIn(child))
        : rule !== 'number' || child.body.length <= 8;
    yield [child, fits && (!seen.has(child.id) || REPEATABLE.has(child.id)) ? rule : undefined];
    if (rule) seen.add(child.id);
  }
}

export const holdsElements = (rule: Rule): rule is Allowlist =>
  typeof rule === 'object' && !(rule instanceof RegExp);
