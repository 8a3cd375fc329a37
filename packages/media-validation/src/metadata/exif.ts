import { hasAscii, u16be, u16le, u32be, u32le, u8 } from '../bytes.ts';
import type { NoteRemoval, Removed } from '../clean/removed.ts';

/** EXIF's numbers, where 1 is upright. */
export type Orientation = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8;

const ORIENTATION = 0x0112;
const EXIF_DIRECTORY = 0x8769;
const GPS_DIRECTORY = 0x8825;
/** The latitude and longitude of the camera and of its subject, and the name of the area. */
const GPS_PLACES = new Set([0x02, 0x04, 0x14, 0x16, 0x1c]);

const TAGS: [Removed, number[]][] = [
  ['author', [0x013b, 0x8298, 0x9c9d, 0xa430]],
  ['serial_number', [0xa431, 0xa435, 0xc62f]],
  ['camera', [0x010f, 0x0110, 0x829a, 0x927c, 0xa434]],
  ['time', [0x0132, 0x9003, 0x9004]],
  ['software', [0x0131, 0x013c]],
  ['text', [0x010e, 0x9286, 0x9c9b, 0x9c9c, 0x9c9e, 0x9c9f]],
  ['embedded_image', [0x0201, 0x0111]],
];
const KIND_OF_TAG = new Map(TAGS.flatMap(([kind, tags]) => tags.map((tag) => [tag, kind])));

/** By TIFF's number for each type. */
const TYPE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];
const [LONG, RATIONAL] = [4, 5];
const ENTRY_BYTES = 12;
/** Enough of a value to tell whether it is blank. */
const VALUE_BYTES = 32;

interface Entry {
  tag: number;
  /** The value, if it is one whole number. */
  number: number;
  isBlank: boolean;
}

/** Phones without a fix write 0/1, and cameras fill unset names with spaces. */
function isBlankValue(tiff: Uint8Array, start: number, length: number, type: number): boolean {
  for (let index = 0; index < Math.min(length, VALUE_BYTES); index++) {
    const byte = u8(tiff, start + index);
    if (byte !== 0 && (type === RATIONAL ? index % 8 < 4 : byte !== 0x20)) return false;
  }
  return true;
}

function readDirectory(tiff: Uint8Array, start: number): { entries: Entry[]; next: number } {
  const [u16, u32] = hasAscii(tiff, 0, 'II') ? [u16le, u32le] : [u16be, u32be];
  const entries: Entry[] = [];
  if (start === 0) return { entries, next: 0 };

  const end = start + 2 + ENTRY_BYTES * u16(tiff, start);
  for (let at = start + 2; at + ENTRY_BYTES <= Math.min(end, tiff.length); at += ENTRY_BYTES) {
    const type = u16(tiff, at + 2);
    const length = (TYPE_BYTES[type] ?? 0) * u32(tiff, at + 4);
    const valueAt = length > 4 ? u32(tiff, at + 8) : at + 8;
    entries.push({
      tag: u16(tiff, at),
      number: (type === LONG || length === 4 ? u32 : u16)(tiff, at + 8),
      isBlank: isBlankValue(tiff, valueAt, length, type),
    });
  }
  return { entries, next: u32(tiff, end) };
}

/** Notes what an EXIF block holds, and returns its orientation. Damage only shortens the notes. */
export function readExif(block: Uint8Array, note: NoteRemoval): Orientation {
  const tiff = hasAscii(block, 0, 'Exif\0') ? block.subarray(6) : block;
  note('other');
  if (!hasAscii(tiff, 0, 'II*\0') && !hasAscii(tiff, 0, 'MM\0*')) return 1;

  const main = readDirectory(tiff, (hasAscii(tiff, 0, 'II') ? u32le : u32be)(tiff, 4));
  const numberAt = (tag: number): number =>
    main.entries.find((entry) => entry.tag === tag)?.number ?? 0;
  const entriesAt = (start: number): Entry[] => readDirectory(tiff, start).entries;

  for (const entries of [main.entries, entriesAt(numberAt(EXIF_DIRECTORY)), entriesAt(main.next)]) {
    for (const { tag, isBlank } of entries) {
      if (!isBlank) note(KIND_OF_TAG.get(tag) ?? 'other');
    }
  }
  const gps = entriesAt(numberAt(GPS_DIRECTORY));
  if (gps.some(({ tag, isBlank }) => GPS_PLACES.has(tag) && !isBlank)) note('location');

  const orientation = numberAt(ORIENTATION);
  return orientation >= 1 && orientation <= 8 ? (orientation as Orientation) : 1;
}
