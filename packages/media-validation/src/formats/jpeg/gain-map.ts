// The fixed templates of a gain map's segments. The cleaner writes them, and the validator writes them
// again from the numbers that it reads, and compares.
// Ultra HDR: https://developer.android.com/media/platform/hdr-image-format

import { u16be, u8 } from '../../bytes.ts';
import type { GainMap } from '../../images/look.ts';
import { asU32be, join, lengthOf, type Part } from '../../join.ts';
import { TIFF_HEADER_BYTES, tiffWriter, TYPE, type Field } from '../../metadata/tiff-directory.ts';
import { prefixOf, valuesOf, writeXmp, xmlAttributes, xmpList } from '../../metadata/xmp.ts';
import type { Segment } from './reader.ts';
import { ISO_GAIN_MAP, PICTURE_INDEX, SEGMENT_HEADER_BYTES, XMP } from './segments.ts';

const NAMESPACE = 'http://ns.adobe.com/hdr-gain-map/1.0/';
const VERSION = xmlAttributes([
  ['xmlns:hdrgm', NAMESPACE],
  ['hdrgm:Version', '1.0'],
]);

/** These may have one number for each of three channels. */
const BY_CHANNEL = ['GainMapMin', 'GainMapMax', 'Gamma', 'OffsetSDR', 'OffsetHDR'];
const NUMBERS = [...BY_CHANNEL, 'HDRCapacityMin', 'HDRCapacityMax'];
/** Most are logarithms, and real ones are below 20. */
const MAX_NUMBER = 1000;

const utf8 = new TextDecoder();

/** Gives the values of the standard's properties, in the first packet that states its version. */
function propertiesIn(segments: readonly Segment[]): ((name: string) => string[]) | undefined {
  for (const segment of segments.filter(XMP.is)) {
    const packet = utf8.decode(XMP.bodyOf(segment));
    const prefix = prefixOf(packet, NAMESPACE);
    const values = (name: string): string[] => valuesOf(packet, `${prefix}:${name}`);
    if (prefix && values('Version')[0] === '1.0') return values;
  }
  return undefined;
}

function xmpParameters(segments: readonly Segment[]): Part[] | undefined {
  const values = propertiesIn(segments);
  if (!values?.('GainMapMax').length) return undefined;
  let [attributes, elements] = [VERSION, ''];
  for (const name of NUMBERS) {
    const numbers = values(name).map(Number);
    if (numbers.some((number) => !(Math.abs(number) <= MAX_NUMBER))) return undefined;
    if (numbers.length === 1) attributes += xmlAttributes([[`hdrgm:${name}`, String(numbers[0])]]);
    else if (numbers.length === 3 && BY_CHANNEL.includes(name))
      elements += xmpList(
        `hdrgm:${name}`,
        numbers.map((number) => `<rdf:li>${number}</rdf:li>`),
      );
    else if (numbers.length > 0) return undefined;
  }
  const isHdr = values('BaseRenditionIsHDR')[0]?.toLowerCase() === 'true';
  attributes += xmlAttributes([['hdrgm:BaseRenditionIsHDR', isHdr ? 'True' : 'False']]);
  return XMP.write(writeXmp(attributes, elements));
}

/** libultrahdr also writes the last two, from a draft of the standard. */
const ISO_FLAGS = { threeChannels: 0x80, baseColours: 0x40, oneDenominator: 0x08, backwards: 0x04 };
/** The version that a reader needs, and the writer's own. Only 0 is defined. */
const ISO_VERSIONS = [0, 0, 0, 0];

function isoBodyIn(segments: readonly Segment[]): Uint8Array | undefined {
  const segment = segments.find(ISO_GAIN_MAP.is);
  const body = segment && ISO_GAIN_MAP.bodyOf(segment);
  return body && body.length >= ISO_VERSIONS.length && u16be(body, 0) === 0 ? body : undefined;
}

/** Two fractions for the headrooms, and five for each channel. */
function isoParameters(segments: readonly Segment[]): Part[] | undefined {
  const body = isoBodyIn(segments);
  if (!body) return undefined;
  const flags = u8(body, 4) & Object.values(ISO_FLAGS).reduce((all, flag) => all | flag);
  const fractions = 2 + 5 * (flags & ISO_FLAGS.threeChannels ? 3 : 1);
  const end = 5 + 4 * (flags & ISO_FLAGS.oneDenominator ? 1 + fractions : 2 * fractions);
  if (body.length < end) return undefined;
  return ISO_GAIN_MAP.write(ISO_VERSIONS, [flags], body.subarray(5, end));
}

export type Standards = Omit<GainMap, 'image'>;

/** The standards by which the main picture says that a gain map follows. Viewers look for no other. */
export const announcedIn = (segments: readonly Segment[]): Standards => ({
  hasXmp: propertiesIn(segments) !== undefined,
  hasIso: isoBodyIn(segments) !== undefined,
});

/** The segments that state a map's parameters, written anew from those that it has. */
export function parametersIn(
  segments: readonly Segment[],
  announced: Standards,
): (Standards & { parts: Part[] }) | undefined {
  const xmp = announced.hasXmp ? xmpParameters(segments) : undefined;
  const iso = announced.hasIso ? isoParameters(segments) : undefined;
  if (!xmp && !iso) return undefined;
  return { hasXmp: Boolean(xmp), hasIso: Boolean(iso), parts: [...(xmp ?? []), ...(iso ?? [])] };
}

function directoryPacket(mapBytes: number): string {
  const item = (semantic: string, ...more: [string, string][]): string => {
    const attributes = xmlAttributes([
      ['Item:Semantic', semantic],
      ['Item:Mime', 'image/jpeg'],
      ...more,
    ]);
    return `<rdf:li rdf:parseType="Resource"><Container:Item${attributes}/></rdf:li>`;
  };
  const namespaces = xmlAttributes([
    ['xmlns:Container', 'http://ns.google.com/photos/1.0/container/'],
    ['xmlns:Item', 'http://ns.google.com/photos/1.0/container/item/'],
  ]);
  const items = [item('Primary'), item('GainMap', ['Item:Length', String(mapBytes)])];
  return writeXmp(namespaces + VERSION, xmpList('Container:Directory', items));
}

export const INDEX_TAGS = { version: 0xb000, count: 0xb001, entries: 0xb002 };
const PRIMARY_PICTURE = 0x030000;

function pictureIndex(mainBytes: number, mapBytes: number, mapOffset: number): Part[] {
  const { header, field, directory } = tiffWriter(false);
  const entries = [PRIMARY_PICTURE, mainBytes, 0, 0, 0, mapBytes, mapOffset, 0].map(asU32be);
  const fields = new Map<number, Field>([
    [INDEX_TAGS.version, { type: TYPE.undefined, value: join(['0100']) }],
    [INDEX_TAGS.count, field(TYPE.long, [2])],
    [INDEX_TAGS.entries, { type: TYPE.undefined, value: join(entries) }],
  ]);
  return PICTURE_INDEX.write(header(TIFF_HEADER_BYTES), directory(fields, TIFF_HEADER_BYTES));
}

/** The index counts its offsets from here, in its own segment. */
const INDEX_ORIGIN = SEGMENT_HEADER_BYTES + PICTURE_INDEX.label.length;

/** The main picture's segments that lead to its map. `before` and `after` count its other bytes. */
export function indexParts(
  { image, hasXmp, hasIso }: GainMap,
  before: number,
  after: number,
): Part[] {
  const announcements = [
    ...(hasXmp ? XMP.write(directoryPacket(image.length)) : []),
    ...(hasIso ? ISO_GAIN_MAP.write(ISO_VERSIONS) : []),
  ];
  const rest = lengthOf(pictureIndex(0, 0, 0)) + after;
  const mainBytes = before + lengthOf(announcements) + rest;
  return [...announcements, ...pictureIndex(mainBytes, image.length, rest - INDEX_ORIGIN)];
}
