import { hasAscii, haveSameBytes } from '../bytes.ts';
import type { NoteRemoval, Removed } from '../clean/removed.ts';
import { join } from '../join.ts';
import type { Dimensions } from '../verdict.ts';
import {
  openTiff,
  textOf,
  TIFF_HEADER_BYTES,
  tiffWriter,
  TYPE,
  type Directory,
  type Field,
  type Tiff,
} from './tiff-directory.ts';

/** EXIF's numbers, where 1 is upright. */
export type Orientation = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8;

/** What an EXIF block says about how its picture looks. */
export interface ExifLook {
  orientation: Orientation;
  /** Cameras say so without a profile. */
  isAdobeRgb: boolean;
}

export const ORIENTATION_TAG = 0x0112;
const DIRECTORY = { exif: 0x8769, gps: 0x8825, interoperability: 0xa005 };
const COLOUR_SPACE = { tag: 0xa001, srgb: 1, adobeRgb: 2 };
/** The latitudes of the camera and of its subject. A longitude's tag is two higher. */
const LATITUDES = [0x02, 0x14];
const AREA_NAME = 0x1c;

const TAGS: [Removed, number[]][] = [
  ['author', [0x013b, 0x8298, 0x9c9d, 0xa430]],
  ['serial_number', [0xa431, 0xa435, 0xc62f]],
  ['camera', [0x010f, 0x0110, 0x829a, 0x927c, 0xa434]],
  ['time', [0x0132, 0x9003, 0x9004]],
  ['software', [0x0131, 0x013c]],
  ['text', [0x010d, 0x010e, 0x011d, 0x9286, 0x9c9b, 0x9c9c, 0x9c9e, 0x9c9f]],
  ['embedded_image', [0x0201]],
];
const KIND_OF_TAG = new Map(TAGS.flatMap(([kind, tags]) => tags.map((tag) => [tag, kind])));

/** A camera writes about a hundred fields, and reading only these takes half the time. */
const READ_TAGS = new Set([
  ...KIND_OF_TAG.keys(),
  ...Object.values(DIRECTORY),
  ORIENTATION_TAG,
  COLOUR_SPACE.tag,
]);

/** Enough of a value to tell whether it is blank. */
const VALUE_BYTES = 32;

/** Phones without a fix write 0/1, and cameras fill unset names with spaces. */
function isBlank(field: Field | undefined): boolean {
  const isFraction = field?.type === TYPE.rational;
  return !field?.value
    .subarray(0, VALUE_BYTES)
    .some((byte, at) => byte !== 0 && (isFraction ? at % 8 < 4 : byte !== 0x20));
}

function noteFields(fields: Directory, note: NoteRemoval): void {
  for (const [tag, field] of fields) {
    const kind = KIND_OF_TAG.get(tag);
    if (kind && !isBlank(field))
      note(kind, field.type === TYPE.ascii ? textOf(field.value) : undefined);
  }
}

/** Signed degrees, from three fractions and the letter in the field before them. */
function degreesOf(tiff: Tiff, gps: Directory, tag: number): string {
  const parts = tiff.numbersOf(gps.get(tag), 6);
  const part = (index: number): number =>
    (parts[2 * index] ?? 0) / (parts[2 * index + 1] || 1) / 60 ** index;
  const letter = gps.get(tag - 1);
  const sign = letter && /^[SW]/.test(textOf(letter.value)) ? -1 : 1;
  return (sign * (part(0) + part(1) + part(2))).toFixed(6);
}

function noteGps(tiff: Tiff, gps: Directory, note: NoteRemoval): void {
  for (const tag of LATITUDES) {
    if (!isBlank(gps.get(tag)) || !isBlank(gps.get(tag + 2)))
      note('location', `${degreesOf(tiff, gps, tag)}, ${degreesOf(tiff, gps, tag + 2)}`);
  }
  if (!isBlank(gps.get(AREA_NAME))) note('location');
}

/** Notes what a picture's directory holds, with the EXIF and GPS directories that it points to. */
export function readExifDirectory(tiff: Tiff, main: Directory, note: NoteRemoval): ExifLook {
  const numberIn = (fields: Directory, tag: number): number =>
    tiff.numbersOf(fields.get(tag))[0] ?? 0;
  const below = (fields: Directory, tag: number, wanted?: Set<number>): Directory =>
    tiff.directoryAt(numberIn(fields, tag), wanted).fields;
  const exif = below(main, DIRECTORY.exif, READ_TAGS);
  noteFields(main, note);
  noteFields(exif, note);
  noteGps(tiff, below(main, DIRECTORY.gps), note);

  // DCF's mark for Adobe RGB is the index R03. An editor that converts to sRGB may leave it behind.
  const index = below(exif, DIRECTORY.interoperability).get(1);
  const space = numberIn(exif, COLOUR_SPACE.tag);
  const isMarked = index !== undefined && hasAscii(index.value, 0, 'R03');
  const orientation = numberIn(main, ORIENTATION_TAG);
  return {
    orientation: ORIENTATIONS.find((each) => each === orientation) ?? 1,
    isAdobeRgb: space === COLOUR_SPACE.adobeRgb || (isMarked && space !== COLOUR_SPACE.srgb),
  };
}

/** Notes what an EXIF block holds, if there is one. Damage only shortens the notes. */
export function readExif(block: Uint8Array | undefined, note: NoteRemoval): ExifLook {
  if (block) note('other');
  const tiff = block && openTiff(hasAscii(block, 0, 'Exif\0') ? block.subarray(6) : block);
  if (!tiff) return { orientation: 1, isAdobeRgb: false };
  const { fields, next } = tiff.directoryAt(tiff.first, READ_TAGS);
  const look = readExifDirectory(tiff, fields, note);
  const preview = tiff.directoryAt(next).fields;
  if (preview.size > 0) note('embedded_image');
  noteFields(preview, note);
  return look;
}

const ORIENTATIONS: readonly Orientation[] = [1, 2, 3, 4, 5, 6, 7, 8];

/** One of the eight fixed blocks: 26 bytes that state an orientation and nothing else. */
export function orientationBlock(orientation: Orientation): Uint8Array {
  const { header, field, directory } = tiffWriter(false);
  const fields = new Map([[ORIENTATION_TAG, field(TYPE.short, [orientation])]]);
  return join([header(TIFF_HEADER_BYTES), directory(fields, TIFF_HEADER_BYTES)]);
}

/** Undefined unless the block is byte for byte one of the eight. */
export function fixedOrientationIn(block: Uint8Array): Orientation | undefined {
  const stated = ORIENTATIONS.find((orientation) => orientation === block[19]);
  return stated && haveSameBytes(block, orientationBlock(stated)) ? stated : undefined;
}

/** Orientations from 5 up lay a picture on its side. */
export const asDisplayed = (
  { width, height }: Dimensions,
  orientation: Orientation = 1,
): Dimensions => (orientation < 5 ? { width, height } : { width: height, height: width });
