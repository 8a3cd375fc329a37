import type { NoteRemoval, Removed } from '../clean/removed.ts';

/**
 * Names without their prefixes, which are looked for behind them. Prefixes are only a convention, but every writer follows it, and this
 * decides only the report.
 */
const PROPERTIES: [Removed, RegExp][] = [
  [
    'location',
    /(?:G(?:PS|ps)L(?:at|ong)itude|Location(?:Created|Shown)|(?<=photoshop:)(?:City|State|Country)|(?<=Iptc4xmpCore:)Location)\b/,
  ],
  ['author', /(?:(?<=dc:)(?:creator|rights)|Artist|OwnerName|CreatorContactInfo|PersonInImage)\b/],
  ['serial_number', /\w{0,24}?SerialNumber\b/],
  ['camera', /(?:(?<=tiff:)(?:Make|Model)|Lens(?:Model)?)\b/],
  ['time', /(?:CreateDate|ModifyDate|DateCreated|DateTimeOriginal)\b/],
  ['software', /(?:CreatorTool|Software|softwareAgent)\b/],
  ['text', /(?:(?<=dc:)(?:title|description|subject)|UserComment)\b/],
  ['embedded_image', /(?:(?<=GImage:)Data|(?<=xmpGImg:)image)\b/],
];
/** These count wherever they stand. */
const MENTIONS: [Removed, string][] = [
  ['gain_map', 'hdr-gain-map'],
  ['gain_map', 'HDRGainMap'],
  ['depth_map', 'GDepth:'],
  ['depth_map', 'Semantic="Depth"'],
];
/** One pass finds them all, and it is quick because it stops only where a name starts. Each kind is a group. */
const ANY_PROPERTY = new RegExp(
  `[:<](?:${PROPERTIES.map(([, { source }]) => `(${source})`).join('|')})`,
  'g',
);

const utf8 = new TextDecoder();

const COLON = 0x3a;
const NAME_LENGTH = 64;
const BLOCK_BYTES = 2048;

/** Depth maps and previews are megabytes of base64, which has no colon and so no property. */
function* stretchesWithColons(packet: Uint8Array): Generator<Uint8Array> {
  for (let at = packet.indexOf(COLON); at !== -1; at = packet.indexOf(COLON, at + BLOCK_BYTES))
    yield packet.subarray(Math.max(0, at - NAME_LENGTH), at + BLOCK_BYTES + NAME_LENGTH);
}

/** What follows a property's name: an attribute's value, or the first text of its element. */
const VALUE = /^\w*(?:\s*=\s*(?:"([^"]*)"|'([^']*)')|>(?:\s*<rdf:[^<>]*>){0,2}([^<]+)<)/;
const MAX_VALUE_LENGTH = 400;

const valueAt = (text: string, at: number): string | undefined =>
  VALUE.exec(text.slice(at, at + MAX_VALUE_LENGTH))
    ?.slice(1)
    .join('');

/** Notes what a packet of XMP holds. */
export function noteXmp(packet: Uint8Array, note: NoteRemoval): void {
  note('other');
  for (const stretch of stretchesWithColons(packet)) {
    const text = utf8.decode(stretch);
    for (const [kind, mention] of MENTIONS) if (text.includes(mention)) note(kind);
    for (const match of text.matchAll(ANY_PROPERTY)) {
      const [kind = 'other'] = PROPERTIES.find((_, index) => match[index + 1]) ?? [];
      note(
        kind,
        kind === 'embedded_image' ? undefined : valueAt(text, match.index + match[0].length),
      );
    }
  }
}

/** The prefix under which a packet uses a namespace. */
export function prefixOf(packet: string, namespace: string): string | undefined {
  const at = packet.indexOf(namespace);
  if (at === -1) return undefined;
  return /xmlns:([\w-]+)\s*=\s*["']$/.exec(packet.slice(Math.max(0, at - NAME_LENGTH), at))?.[1];
}

const MAX_PROPERTY_LENGTH = 2000;

/** A property's value or the items of its list, whether it is written as an attribute or an element. */
export function valuesOf(packet: string, name: string): string[] {
  const start = new RegExp(`[\\s<]${name}\\s*[=>]`).exec(packet)?.index;
  if (start === undefined) return [];
  const rest = packet.slice(start + 1 + name.length, start + MAX_PROPERTY_LENGTH).trimStart();
  const values = rest.startsWith('=')
    ? [valueAt(rest, 0) ?? '']
    : rest.slice(1, rest.indexOf(`</${name}`)).split(/<[^<>]*>/);
  return values.map((value) => value.trim()).filter(Boolean);
}

export const xmlAttributes = (pairs: readonly (readonly [string, string])[]): string =>
  pairs.map(([name, value]) => ` ${name}="${value}"`).join('');

export const xmpList = (name: string, items: readonly string[]): string =>
  `<${name}><rdf:Seq>${items.join('')}</rdf:Seq></${name}>`;

/** A packet with one description. Nothing is escaped: it is for our own names and numbers. */
export const writeXmp = (attributes: string, elements: string): string =>
  '<x:xmpmeta xmlns:x="adobe:ns:meta/">' +
  '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">' +
  `<rdf:Description rdf:about=""${attributes}>${elements}</rdf:Description>` +
  '</rdf:RDF></x:xmpmeta>';
