// The items of a HEIF file (ISO/IEC 23008-12): pictures, tiles and blocks of metadata.

import { ascii, u8 } from '../../bytes.ts';
import { boxesOf, findBox, openBox, requireBox, type Box } from '../../containers/iso/reader.ts';
import { join, lengthOf } from '../../join.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, truncated, Unreadable } from '../../refusal.ts';

export interface Item {
  type: string;
  isHidden: boolean;
  /** In the order in which they apply. */
  properties: { box: Box; isEssential: boolean }[];
  references: { type: string; to: Item[] }[];
  /** Its data, as it lies in the file. Undefined where that is cut short, or lies elsewhere. */
  extents: Uint8Array[] | undefined;
}

/** A version and flags. */
const FULL_BOX_BYTES = 4;
/** A 200-megapixel photo has 800 tiles. */
const MAX_ITEMS = 10_000;

/** Reads a box's numbers one after another. */
function fieldsOf(box: Box, start = FULL_BOX_BYTES): (width: number) => number {
  let at = start;
  return (width) => {
    if (at + width > box.fields.length)
      throw new Unreadable(malformed(box, 'is shorter than its fields'));
    let number = 0;
    for (const end = at + width; at < end; at++) number = number * 256 + u8(box.fields, at);
    return number;
  };
}

const versionOf = ({ fields }: Box): number => u8(fields, 0);

/** The later versions of a box give ids and counts four bytes. */
const idBytesOf = (box: Box, fromVersion = 1): number => (versionOf(box) >= fromVersion ? 4 : 2);

function readEntries(iinf: Box): Map<number, Item> {
  const count = elementCounter(MAX_ITEMS, 'items');
  const items = new Map<number, Item>();
  for (const entry of boxesOf(openBox(iinf, FULL_BOX_BYTES + idBytesOf(iinf)), 'infe')) {
    count(entry);
    const idBytes = idBytesOf(entry, 3);
    items.set(fieldsOf(entry)(idBytes), {
      type: ascii(entry.fields, FULL_BOX_BYTES + idBytes + 2, 4),
      isHidden: (u8(entry.fields, 3) & 1) === 1,
      properties: [],
      references: [],
      extents: [],
    });
  }
  return items;
}

/** `places` are the file and its idat box, by the number of each way to construct an item. */
function readLocations(
  iloc: Box,
  items: Map<number, Item>,
  places: (Uint8Array | undefined)[],
): void {
  const [read, count] = [fieldsOf(iloc), elementCounter()];
  const [hasMethods, idBytes, widths] = [versionOf(iloc) > 0, idBytesOf(iloc, 2), read(2)];
  const widthAt = (shift: number): number => (widths >> shift) & 15;
  for (let left = read(idBytes); left > 0; left--) {
    const item = items.get(read(idBytes));
    const place = places[hasMethods ? read(2) & 15 : 0];
    const [otherFile, base] = [read(2), read(widthAt(4))];
    let extents: Item['extents'] = [];
    for (let extent = read(2); extent > 0; extent--) {
      count(iloc);
      read(hasMethods ? widthAt(0) : 0);
      const start = base + read(widthAt(12));
      const end = start + (read(widthAt(8)) || Math.max(1, (place?.length ?? 0) - start));
      if (!place || otherFile !== 0 || end > place.length) extents = undefined;
      else extents?.push(place.subarray(start, end));
    }
    if (item) item.extents = extents;
  }
}

function readAssociations(iprp: Box, items: Map<number, Item>): void {
  const properties = requireBox(iprp, 'ipco').children;
  const count = elementCounter();
  for (const ipma of boxesOf(iprp, 'ipma')) {
    const read = fieldsOf(ipma);
    const width = 1 + (u8(ipma.fields, 3) & 1);
    const essential = 1 << (8 * width - 1);
    for (let left = read(4); left > 0; left--) {
      const item = items.get(read(idBytesOf(ipma)));
      for (let entries = read(1); entries > 0; entries--) {
        count(ipma);
        const entry = read(width);
        const box = properties[(entry % essential) - 1];
        if (box) item?.properties.push({ box, isEssential: entry >= essential });
      }
    }
  }
}

function readReferences(iref: Box, items: Map<number, Item>): void {
  const [idBytes, count] = [idBytesOf(iref), elementCounter()];
  for (const reference of openBox(iref, FULL_BOX_BYTES).children) {
    const read = fieldsOf(reference, 0);
    const from = items.get(read(idBytes));
    const to = Array.from({ length: read(2) }, () => {
      count(reference);
      const item = items.get(read(idBytes));
      if (!item) throw new Unreadable(malformed(reference, 'names an item that is not there'));
      return item;
    });
    from?.references.push({ type: reference.type, to });
  }
}

export function readItems(file: Uint8Array, metaBox: Box): { primary: Item; items: Item[] } {
  const meta = openBox(metaBox, FULL_BOX_BYTES);
  const items = readEntries(requireBox(meta, 'iinf'));
  readLocations(requireBox(meta, 'iloc'), items, [file, findBox(meta, 'idat')?.fields]);
  readAssociations(requireBox(meta, 'iprp'), items);
  const [iref, pitm] = [findBox(meta, 'iref'), requireBox(meta, 'pitm')];
  if (iref) readReferences(iref, items);

  const primary = items.get(fieldsOf(pitm)(idBytesOf(pitm)));
  if (!primary) throw new Unreadable(malformed(pitm, 'names an item that is not there'));
  // Items may share bytes, and a small file could so claim any amount.
  if (lengthOf([...items.values()].flatMap(({ extents = [] }) => extents)) > 2 * file.length)
    throw new Unreadable(malformed(meta, 'lists more data than the file holds'));
  return { primary, items: [...items.values()] };
}

export const HEIF_DATA = { element: 'HEIF data', offset: 0 };

export function dataOf({ extents }: Item): Uint8Array {
  if (!extents) throw new Unreadable(truncated(HEIF_DATA));
  return extents.length > 1 ? join(extents) : (extents[0] ?? new Uint8Array());
}

export const propertyOf = ({ properties }: Item, type: string): Uint8Array | undefined =>
  properties.find(({ box }) => box.type === type)?.box.fields;

export const targetsOf = ({ references }: Item, type: string): Item[] =>
  references.flatMap((reference) => (reference.type === type ? reference.to : []));
