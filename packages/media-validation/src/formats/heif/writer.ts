import { box, words, zeros } from '../../containers/iso/writer.ts';
import { asU16be, join, lengthOf, type Part } from '../../join.ts';

/** An item's id is its place in the list, from 1. The first is the primary picture. */
export interface NewItem {
  type: string;
  isHidden: boolean;
  /** Whole boxes. Items that have the same array share one. */
  properties: { box: Uint8Array; isEssential: boolean }[];
  references: { type: string; to: number[] }[];
  data: Part[];
}

const MDAT_HEADER_BYTES = 8;
/** In ipma: the flag for indexes of 15 bits, and the bit above them. */
const [WIDE_INDEXES, ESSENTIAL] = [1, 0x8000];

function propertyBoxes(items: readonly NewItem[]): Uint8Array {
  const indexes = new Map<Uint8Array, number>();
  const associations = items.map(({ properties }, index) => [
    ...asU16be(index + 1),
    properties.length,
    ...properties.flatMap((property) => {
      const number = indexes.get(property.box) ?? indexes.size + 1;
      indexes.set(property.box, number);
      return asU16be(number | (property.isEssential ? ESSENTIAL : 0));
    }),
  ]);
  const ipma = box('ipma', words([WIDE_INDEXES, items.length]), join(associations));
  return box('iprp', box('ipco', join([...indexes.keys()])), ipma);
}

function locations(items: readonly NewItem[], start: number): Uint8Array {
  let offset = start;
  const rows = items.map(({ data }, index) => {
    const length = lengthOf(data);
    offset += length;
    // In this file, in one extent, or in none for an item without data.
    const extents = length > 0 ? [asU16be(1), words([offset - length, length])] : [asU16be(0)];
    return join([asU16be(index + 1), asU16be(0), ...extents]);
  });
  return box('iloc', zeros(4), [0x44, 0], asU16be(items.length), join(rows));
}

export function writeHeif(
  [major = 'mif1', ...brands]: readonly string[],
  items: readonly NewItem[],
): Uint8Array {
  const entries = items.map(({ type, isHidden }, index) =>
    box('infe', [2, 0, 0, Number(isHidden)], asU16be(index + 1), asU16be(0), type, [0]),
  );
  const references = items.flatMap((item, index) =>
    item.references.map(({ type, to }) =>
      box(type, [index + 1, to.length, ...to].flatMap(asU16be)),
    ),
  );
  const descriptions = [
    box('iinf', zeros(4), asU16be(items.length), join(entries)),
    ...(references.length > 0 ? [box('iref', zeros(4), join(references))] : []),
    propertyBoxes(items),
  ];
  const head = (dataStart: number): Part[] => [
    box('ftyp', major, zeros(4), ...brands),
    box(
      'meta',
      zeros(4),
      box('hdlr', zeros(8), 'pict', zeros(13)),
      box('pitm', zeros(4), asU16be(1)),
      locations(items, dataStart),
      ...descriptions,
    ),
  ];
  const data = items.flatMap((item) => item.data);
  const mdat = [words([MDAT_HEADER_BYTES + lengthOf(data)]), 'mdat'];
  return join([...head(lengthOf(head(0)) + MDAT_HEADER_BYTES), ...mdat, ...data]);
}
