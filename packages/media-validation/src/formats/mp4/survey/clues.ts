import type { NoteRemoval, Removed } from '../../../clean/removed.ts';

const LATIN1 = new TextDecoder('latin1');

/** One character for each byte, and the same one for ASCII and the copyright sign. */
export const latin1 = (bytes: Uint8Array): string => LATIN1.decode(bytes);

/** No clue lies deeper in a blob than this. */
export const SURVEYED_BYTES = 256 * 1024;

export const textOf = (bytes: Uint8Array): string => latin1(bytes.subarray(0, SURVEYED_BYTES));

/** Such as +48.8577+002.2950/. Android leaves out the leading zeros. */
const ISO_6709 = /([+-]\d{1,2}\.\d{1,12})([+-]\d{1,3}\.\d{1,12})/;

function coordinatesIn(text: string): string | undefined {
  const [, latitude, longitude] = ISO_6709.exec(text) ?? [];
  return latitude && `${Number(latitude)}, ${Number(longitude)}`;
}

/** Names and values that give away what a blob holds, in any vendor's format. */
const CLUES: [Removed, RegExp][] = [
  // ISO 6709, NMEA, XMP, DJI's subtitles, GoPro's telemetry, dash cameras, and the boxes by name.
  [
    'location',
    /[+-]\d\d(?:\.\d+)?[+-]\d{3}\.\d|\$G[NP](?:RMC|GGA)|[Ll]atitude|GPS ?\(|GPS[59][l?]|freeGPS|location\.(?:ISO6709|name)|\xa9xyz|loci\0/,
  ],
  ['author', /dc:creator|dc:rights|quicktime\.(?:author|artist|copyright)/],
  ['serial_number', /SerialNumber|serialNo|CASN|camera\.identifier/],
  ['camera', /tiff:M(?:ake|odel)|modelName|DVNM|MINF|(?:quicktime|android)\.(?:make|model|camera)/],
  ['time', /(?:Create|Creation|Modify)Date|UTC_Data|GPSU/],
  ['software', /x26[45] |Lav[cf]\d|CreatorTool|softwareAgent/],
  ['text', /dc:(?:title|description|subject)/],
  ['embedded_image', /\xff\xd8\xff[\xdb\xe0\xe1]|xmpGImg:image/],
];

/** The values that XMP, and the XML of Sony's cameras, state in attributes or elements. */
const XML_VALUES = new Map<Removed, RegExp>([
  ['serial_number', /(?:SerialNumber|serialNo)(?:="|>)([\w -]{1,64})/],
  ['camera', /(?:tiff:Model|modelName)(?:="|>)([\w -]{1,64})/],
]);

function valueIn(text: string, kind: Removed): string | undefined {
  return kind === 'location' ? coordinatesIn(text) : XML_VALUES.get(kind)?.exec(text)?.[1];
}

/** Notes what the text gives away, or else `otherwise`. */
export function noteClues(text: string, note: NoteRemoval, otherwise: Removed = 'other'): void {
  const found = CLUES.filter(([, clue]) => clue.test(text));
  if (found.length === 0) note(otherwise);
  for (const [kind] of found) note(kind, valueIn(text, kind));
}

/** The boxes of QuickTime, iTunes, 3GPP and the vendors, then the keys of Apple, Android and ffmpeg. */
const TAGS: [Removed, RegExp][] = [
  ['location', /^(?:\xa9xyz|loci|gps[ 0a]|GPS.)$|location|gps|latitude|longitude/i],
  [
    'author',
    /^(?:\xa9(?:ART|aut|cpy|wrt|prd|dir|prf)|aART|auth|cprt|perf|apID|ownr)$|author|artist|copyright|composer|publisher|director|producer/i,
  ],
  ['serial_number', /^(?:CAME|LENS|MUID|SNum|slno|\xa9csn)$|serial|camera\.identifier/i],
  ['software', /^(?:\xa9(?:too|swr|enc|swf)|FIRM|CNFV)$|software|encoder|android\.version/i],
  [
    'camera',
    /^(?:\xa9(?:mak|mod|mdl)|manu|modl|CNMN|SETT|GPMF|NCDT|PANA)$|\b(?:make|model|manufacturer|camera|capture)\b|marketname/i,
  ],
  ['time', /^(?:\xa9(?:day|TIM)|yrrc)$|date|creation_time|timecode|utc_offset|\byear\b/i],
  ['cover_art', /^covr$|artwork/i],
  ['embedded_image', /^(?:thmb|CNTH|THMB|PICT|pnot)$|thumbnail/i],
  [
    'text',
    /^(?:\xa9(?:nam|cmt|des|inf|alb|gen|lyr)|name|titl|dscp|kywd|albm|gnre|desc|ldes|keyw|chpl)$|title|comment|description|keywords|displayname|album|genre/i,
  ],
];

/** What a tag of this name holds. */
export const kindOfTag = (name: string): Removed =>
  TAGS.find(([, names]) => names.test(name))?.[0] ?? 'other';

/** Tells a video's owner of one of its tags, by the tag's name. */
export function noteTag(name: string, value: string | undefined, note: NoteRemoval): void {
  const kind = kindOfTag(name);
  if (kind === 'other' || /accuracy|role|timecode|\xa9TIM/i.test(name)) note(kind);
  else note(kind, (kind === 'location' && coordinatesIn(value ?? '')) || value);
}
