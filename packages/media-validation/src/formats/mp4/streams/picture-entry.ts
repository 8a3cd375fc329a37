import { u16be } from '../../../bytes.ts';
import { VIDEO_ENTRY_BYTES, type Box } from '../../../containers/iso/reader.ts';
import { box, words, zeros } from '../../../containers/iso/writer.ts';
import { asU16be, type Part } from '../../../join.ts';
import type { Dimensions } from '../../../verdict.ts';
import { expectedLength, RENDERING_BOXES } from '../allowlist.ts';

const DOTS_PER_INCH = 72 << 16;
const DEPTH_AT = 74;
const TRUE_COLOUR = [0, 24, 0xff, 0xff];

/** The length of the fields of a picture's sample entry. QuickTime may put a palette among them. */
export function pictureEntryBytes({ fields }: Box): number {
  const hasPalette = [1, 2, 4, 8].includes(u16be(fields, DEPTH_AT)) && u16be(fields, 76) === 0;
  return VIDEO_ENTRY_BYTES + (hasPalette ? 16 + 8 * u16be(fields, VIDEO_ENTRY_BYTES + 6) : 0);
}

/** The depth, and the palette if there is one, of an entry that has been opened. */
export const coloursOf = ({ fields }: Box): Uint8Array => fields.subarray(DEPTH_AT);

function renderingBox({ children }: Box, type: string): Uint8Array[] {
  // A colour profile may come before the box that gives the same colours as numbers.
  const found = children.find(
    (child) => child.type === type && child.fields.length >= (expectedLength(child) ?? Infinity),
  );
  return found ? [box(type, found.fields.subarray(0, expectedLength(found)))] : [];
}

/** A sample entry with no vendor or encoder, which is shown as `original` is. */
export function writePictureEntry(
  original: Box,
  entry: { type: string; size: Dimensions; settings: Uint8Array[]; colours?: Part },
): Uint8Array {
  return box(
    entry.type,
    words([0, 1, 0, 0, 0, 0]),
    asU16be(entry.size.width),
    asU16be(entry.size.height),
    words([DOTS_PER_INCH, DOTS_PER_INCH, 0]),
    asU16be(1),
    zeros(32),
    entry.colours ?? TRUE_COLOUR,
    ...entry.settings,
    ...RENDERING_BOXES.flatMap((type) => renderingBox(original, type)),
  );
}
