import type { NoteRemoval, Removed } from '../clean/removed.ts';

/** Prefixes are only a convention, but every writer follows it, and this decides only the report. */
const PROPERTIES: [Removed, RegExp][] = [
  [
    'location',
    /:(?:GPSL(?:at|ong)itude|GpsL(?:at|ong)itude|LocationCreated|LocationShown)\b|photoshop:(?:City|State|Country)\b|Iptc4xmpCore:Location\b/,
  ],
  ['author', /dc:(?:creator|rights)\b|:(?:Artist|OwnerName|CreatorContactInfo|PersonInImage)\b/],
  ['serial_number', /SerialNumber\b/],
  ['camera', /tiff:(?:Make|Model)\b|:Lens(?:Model)?\b/],
  ['time', /:(?:CreateDate|ModifyDate|DateCreated|DateTimeOriginal)\b/],
  ['software', /:(?:CreatorTool|Software|softwareAgent)\b/],
  ['text', /dc:(?:title|description|subject)\b|:UserComment\b/],
  ['embedded_image', /GImage:Data\b|xmpGImg:image\b/],
  ['gain_map', /hdrgm:|HDRGainMap/],
  ['depth_map', /GDepth:|Semantic="Depth"/],
];
/** Most stretches of a long packet hold none, and one pass shows that. */
const ANY_PROPERTY = new RegExp(PROPERTIES.map(([, { source }]) => source).join('|'));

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
    if (!ANY_PROPERTY.test(text)) continue;
    for (const [kind, property] of PROPERTIES) if (property.test(text)) note(kind);
  }
}
