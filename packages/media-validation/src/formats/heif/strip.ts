import { ascii, hasAscii } from '../../bytes.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { brandsOf } from '../../containers/iso/brands.ts';
import type { Box } from '../../containers/iso/reader.ts';
import { box } from '../../containers/iso/writer.ts';
import { profileOfLook } from '../../images/look.ts';
import { join, type Part } from '../../join.ts';
import { elementCounter } from '../../limits.ts';
import { anonymousProfile } from '../../metadata/icc-writer.ts';
import { refusal, Unreadable } from '../../refusal.ts';
import { av1Units, hevcConfiguration, hevcUnits } from './coded-data.ts';
import { dataOf, HEIF_DATA, propertyOf, targetsOf, type Item } from './reader.ts';
import { writeHeif, type NewItem } from './writer.ts';

const BRAND = /^(?:mif1|miaf|hei[cxms]|avif|MA1[AB]|MiH[ABE])$/;
const ALPHA_PLANE = /^urn:mpeg:(?:mpegB:cicp:systems:auxiliary:alpha|hevc:2015:auxid:1)\0/;
const TRANSFORMS = new Set(['clap', 'irot', 'imir']);
/** What a picture is derived from, whose alpha plane it is, and by which it is multiplied. */
const REFERENCES = new Set(['dimg', 'auxl', 'prem']);

/** The properties that are only numbers, with their lengths. */
// prettier-ignore
const PLAIN_PROPERTIES = new Map(Object.entries({
  ispe: 12, clap: 32, irot: 1, imir: 1, pasp: 8, clli: 4, mdcv: 24, amve: 8, a1op: 1, lsel: 2, a1lx: 13,
}));

/** What an auxiliary picture is for, as a URN that ends in a NUL. */
export const purposeOf = (item: Item): string =>
  ascii(propertyOf(item, 'auxC') ?? new Uint8Array(), 4, 100);

/** The primary picture first, with its tiles and its alpha plane. */
export function shownItems(primary: Item, items: readonly Item[]): Set<Item> {
  const planes = new Map<Item | undefined, Item>();
  for (const item of items)
    if (ALPHA_PLANE.test(purposeOf(item))) planes.set(targetsOf(item, 'auxl')[0], item);
  // A tone-mapped picture is made of an ordinary one and its gain map.
  const shown = new Set(
    primary.type === 'tmap' ? targetsOf(primary, 'dimg').slice(0, 1) : [primary],
  );
  for (const item of shown) {
    for (const input of targetsOf(item, 'dimg')) shown.add(input);
    const plane = planes.get(item);
    if (plane) shown.add(plane);
  }
  return shown;
}

function colourFields(fields: Uint8Array, note: NoteRemoval): Part[] | undefined {
  if (hasAscii(fields, 0, 'nclx')) return [fields.subarray(0, 11)];
  const profile = fields.subarray(4);
  if (!hasAscii(profile, 36, 'acsp')) return undefined;
  // An sRGB profile stays too, since it may override code points that say otherwise.
  return ['prof', profileOfLook(profile, 'rgb', note) ?? anonymousProfile(profile)];
}

function propertyFields(
  { type, fields }: Box,
  note: NoteRemoval,
  count: () => void,
): Part[] | undefined {
  switch (type) {
    case 'colr':
      return colourFields(fields, note);
    case 'hvcC':
      return hevcConfiguration(fields);
    case 'av1C':
      return [fields.subarray(0, 4), join(av1Units(fields.subarray(4), count))];
    case 'pixi':
      return [[0, 0, 0, 0], fields.subarray(4, 5 + Math.min(4, fields[4] ?? 0))];
    case 'auxC': {
      const [purpose] = ALPHA_PLANE.exec(ascii(fields, 4, 100)) ?? [];
      return purpose ? [[0, 0, 0, 0], purpose] : undefined;
    }
    default:
      return PLAIN_PROPERTIES.has(type)
        ? [fields.subarray(0, PLAIN_PROPERTIES.get(type))]
        : undefined;
  }
}

function itemData(item: Item, count: () => void): Part[] {
  const data = dataOf(item);
  // The flags say whether sizes and offsets have two bytes or four.
  const pair = (data[1] ?? 0) & 1 ? 8 : 4;
  switch (item.type) {
    case 'hvc1':
      return hevcUnits(data, propertyOf(item, 'hvcC') ?? new Uint8Array(), count);
    case 'av01':
      // The layers' sizes count every unit.
      return propertyOf(item, 'a1lx') ? [data] : av1Units(data, count);
    case 'grid':
      return [data.subarray(0, 4 + pair)];
    case 'iovl':
      return [data.subarray(0, 10 + pair * (1 + targetsOf(item, 'dimg').length))];
    case 'iden':
      return [];
    default:
      throw new Unreadable(
        refusal(
          'unsupported_codec',
          `The file is HEIF with a picture of the type ${item.type}, and only HEIC and AVIF can be converted`,
        ),
      );
  }
}

/**
 * libavif long gave a crop, turn or mirror only to the colours, and browsers apply it to the alpha
 * plane too. libheif does so only if the file says so, which the result does.
 */
function propertiesOf(item: Item, isAv1: boolean): Item['properties'] {
  const transformsOf = (of: Item): Item['properties'] =>
    of.properties.filter((each) => TRANSFORMS.has(each.box.type));
  const [colours] = targetsOf(item, 'auxl');
  const isBare = isAv1 && colours && transformsOf(item).length === 0;
  return isBare ? [...item.properties, ...transformsOf(colours)] : item.properties;
}

/** A new file of the shown items, with only the properties that a decoder needs. */
export function stripHeif(
  file: Uint8Array,
  shown: ReadonlySet<Item>,
  note: NoteRemoval,
): Uint8Array {
  const ids = new Map([...shown].map((item, index) => [item, index + 1]));
  const isAv1 = [...shown].some(({ type }) => type === 'av01');
  const counter = elementCounter();
  const count = (): void => counter(HEIF_DATA);
  const boxes = new Map<Box, Uint8Array | undefined>();
  function rewritten(property: Box): Uint8Array | undefined {
    if (boxes.has(property)) return boxes.get(property);
    const fields = propertyFields(property, note, count);
    if (!fields) note('other');
    return boxes.set(property, fields && box(property.type, ...fields)).get(property);
  }

  const items = [...shown].map((item, index): NewItem => ({
    type: item.type,
    isHidden: item.isHidden && index > 0,
    data: itemData(item, count),
    properties: propertiesOf(item, isAv1).flatMap(({ box: property, isEssential }) => {
      const kept = rewritten(property);
      return kept ? [{ box: kept, isEssential }] : [];
    }),
    references: item.references
      .map(({ type, to }) => ({ type, to: to.flatMap((target) => ids.get(target) ?? []) }))
      .filter(({ type, to }) => REFERENCES.has(type) && to.length > 0),
  }));
  const own = isAv1 ? 'avif' : 'heic';
  const [major = own, ...brands] = brandsOf(file).filter((brand) => BRAND.test(brand));
  return writeHeif([major, ...new Set([...brands, 'mif1', own])], items);
}
