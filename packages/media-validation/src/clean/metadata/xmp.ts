import type { NoteRemoval, Removed } from '../removed.ts';

/**
 * Each pattern starts after a name's colon, so that one pass finds all. Prefixes are only a convention,
 * but every writer follows it, and this decides only the report.
 */
const PROPERTIES: [Removed, RegExp][] = [
  [
    'location',
    /(?:GPSL(?:at|ong)itude|GpsL(?:at|ong)itude|LocationCreated|LocationShown|(?<=photoshop:)(?:City|State|Country)|(?<=Iptc4xmpCore:)Location)\b/,
  ],
  ['author', /(?:(?<=dc:)(?:creator|rights)|Artist|OwnerName|CreatorContactInfo|PersonInImage)\b/],
  ['serial_number', /\w{0,32}SerialNumber\b/],
  ['camera', /(?:(?<=tiff:)(?:Make|Model)|Lens|LensModel)\b/],
  ['time', /(?:CreateDate|ModifyDate|DateCreated|DateTimeOriginal)\b/],
  ['software', /(?:CreatorTool|Software|softwareAgent)\b/],
  ['text', /(?:(?<=dc:)(?:title|description|subject)|UserComment)\b/],
  ['embedded_image', /(?:(?<=GImage:)Data|(?<=xmpGImg:)image)\b/],
  ['gain_map', /(?<=hdrgm:|HDRGainMap:)|HDRGainMap/],
  ['depth_map', /(?<=GDepth:)|Semantic="Depth"/],
];
const ANY_PROPERTY = new RegExp(
  `:(?=\\w)(?:${PROPERTIES.map(([, { source }]) => `(${source})`).join('|')})`,
  'g',
);

const COLON = 0x3a;
const NAME_LENGTH = 64;
const BLOCK_BYTES = 2048;

/** Depth maps and previews are megabytes of base64, which has no colon and so no property. */
function* stretchesWithColons(packet: Uint8Array): Generator<Uint8Array> {
  for (let at = packet.indexOf(COLON); at !== -1; at = packet.indexOf(COLON, at + BLOCK_BYTES))
    yield packet.subarray(Math.max(0, at - NAME_LENGTH), at + BLOCK_BYTES + NAME_LENGTH);
}

export function noteXmp(packet: Uint8Array, note: NoteRemoval): void {
  note('other');
  for (const stretch of stretchesWithColons(packet)) {
    const text = new TextDecoder().decode(stretch);
    for (const match of text.matchAll(ANY_PROPERTY))
      note(PROPERTIES.find((_, index) => match[index + 1] !== undefined)?.[0] ?? 'other');
  }
}
