// The pictures of a TIFF file, and a new file with only what their decoding needs.

import { hasAscii } from '../../bytes.ts';
import type { Look } from '../../images/look.ts';
import { join, type Part } from '../../join.ts';
import { elementCounter } from '../../limits.ts';
import { ORIENTATION_TAG } from '../../metadata/exif.ts';
import {
  TIFF_HEADER_BYTES,
  tiffWriter,
  TYPE,
  type Directory,
  type Tiff,
} from '../../metadata/tiff-directory.ts';
import { malformed, refusal, truncated, Unreadable } from '../../refusal.ts';
import { readSegments } from '../jpeg/reader.ts';
import { ADOBE, SOI } from '../jpeg/segments.ts';

export const TIFF_DATA = { element: 'TIFF data', offset: 0 };

export const TAG = {
  role: 254,
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  colours: 262,
  subDirectories: 330,
  jpegTables: 347,
  profile: 34_675,
};

/** The tags of the offsets and lengths of a picture's pieces. */
const PIECES = { strips: [273, 279], tiles: [324, 325] } as const;
const COMPRESSION = { oldJpeg: 6, jpeg: 7 };

/** The fields of TIFF 6.0 that say how the pixels are stored and shown, with the most bytes that each can need. */
// prettier-ignore
const ALLOWED = new Map<number, number>([
  ...[254, 256, 257, 259, 262, 266, 277, 278, 282, 283, 284, 292, 293, 296, 297, 317, 322, 323, 332, 530, 531].map((tag) => [tag, 8] as const),
  // One number for each sample, or the fractions of a colour space.
  ...[258, 280, 281, 318, 319, 338, 339, 340, 341, 529, 532].map((tag) => [tag, 64] as const),
  // The palette.
  [320, 3 * 2 * 2 ** 16],
]);
const LONG8 = 16;

const MAX_PAGES = 2000;
/** A page of 600 dpi with one row to a strip has 7,000. */
const MAX_PIECES = 100_000;
const IS_PREVIEW = 1;

/** Leaves each allowed field as numbers that classic TIFF can hold, or takes it out. */
function mendFields(fields: Directory, tiff: Tiff): void {
  for (const [tag, maxBytes] of ALLOWED) {
    const stated = fields.get(tag);
    if (!stated) continue;
    const { type, value } = stated;
    const isNumbers = type !== TYPE.ascii && type !== TYPE.undefined && value.length > 0;
    if (!isNumbers || value.length > maxBytes) fields.delete(tag);
    else if (type >= LONG8)
      fields.set(
        tag,
        tiffWriter(tiff.isLittleEndian).field(TYPE.long, tiff.numbersOf(stated, Infinity)),
      );
  }
}

export function readPages(tiff: Tiff): { pages: Directory[]; previews: Directory[] } {
  const count = elementCounter(MAX_PAGES, 'pages');
  const [pages, previews]: [Directory[], Directory[]] = [[], []];
  const seen = new Set([0]);
  for (let offset = tiff.first; !seen.has(offset);) {
    seen.add(offset);
    count({ element: 'TIFF directory', offset });
    const { fields, next } = tiff.directoryAt(offset);
    mendFields(fields, tiff);
    if (!fields.has(TAG.width)) break;
    const [role = 0] = tiff.numbersOf(fields.get(TAG.role));
    (role & IS_PREVIEW ? previews : pages).push(fields);
    offset = next;
  }
  return { pages, previews };
}

/** Some scanners put a whole JPEG file in a strip, with its own metadata. */
function bareJpeg(stream: Uint8Array): Uint8Array {
  if (!hasAscii(stream, 0, SOI)) return stream;
  const needed = [...readSegments(stream)].filter(
    (segment) => !/^(?:APP|COM|STRAY)/.test(segment.name) || ADOBE.is(segment),
  );
  return join([SOI, ...needed.map(({ offset, end }) => stream.subarray(offset, end))]);
}

const tagsOfPieces = (page: Directory): readonly [number, number] =>
  page.has(PIECES.tiles[0]) ? PIECES.tiles : PIECES.strips;

/** Gives a function that takes out each page's strips or tiles, within limits for the whole file. */
function pieceReader(file: Uint8Array, tiff: Tiff): (page: Directory) => Uint8Array[] {
  const count = elementCounter(MAX_PIECES, 'strips and tiles');
  let total = 0;
  return (page) => {
    const [compression] = tiff.numbersOf(page.get(TAG.compression));
    if (compression === COMPRESSION.oldJpeg)
      throw new Unreadable(
        refusal(
          'unsupported_codec',
          'The file is a TIFF in the JPEG coding that was withdrawn in 1995',
        ),
      );
    const [offsets = [], lengths = []] = tagsOfPieces(page).map((tag) =>
      tiff.numbersOf(page.get(tag), MAX_PIECES + 1),
    );
    if (offsets.length === 0 || lengths.length < offsets.length)
      throw new Unreadable(malformed(TIFF_DATA, 'does not say where its pixels are'));
    return offsets.map((start, index) => {
      count(TIFF_DATA);
      const end = start + (lengths[index] ?? 0);
      total += end - start;
      if (end > file.length) throw new Unreadable(truncated(TIFF_DATA));
      if (total > file.length)
        throw new Unreadable(malformed(TIFF_DATA, 'lists more data than it holds'));
      return compression === COMPRESSION.jpeg
        ? bareJpeg(file.subarray(start, end))
        : file.subarray(start, end);
    });
  };
}

/** Each page's directory is followed by its pixels, in the original's byte order. */
export function writePages(
  file: Uint8Array,
  tiff: Tiff,
  pages: readonly Directory[],
  looks: readonly Look[],
): Uint8Array {
  const { header, field, directory } = tiffWriter(tiff.isLittleEndian);
  const piecesOf = pieceReader(file, tiff);
  const parts: Part[] = [header(TIFF_HEADER_BYTES)];
  let offset = TIFF_HEADER_BYTES;

  for (const [index, page] of pages.entries()) {
    const fields: Directory = new Map([...page].filter(([tag]) => ALLOWED.has(tag)));
    const { orientation = 1, profile } = looks[index] ?? {};
    const tables = page.get(TAG.jpegTables);
    if (orientation !== 1) fields.set(ORIENTATION_TAG, field(TYPE.short, [orientation]));
    if (profile) fields.set(TAG.profile, { type: TYPE.undefined, value: profile });
    if (tables) fields.set(TAG.jpegTables, { type: TYPE.undefined, value: bareJpeg(tables.value) });

    const pieces = piecesOf(page);
    const [offsetsTag, lengthsTag] = tagsOfPieces(page);
    const lengths = field(
      TYPE.long,
      pieces.map(({ length }) => length),
    );
    // The offsets take as much room as the lengths.
    let end =
      offset + directory(fields.set(lengthsTag, lengths).set(offsetsTag, lengths), offset).length;
    fields.set(
      offsetsTag,
      field(
        TYPE.long,
        pieces.map(({ length }) => (end += length) - length),
      ),
    );
    const padding = new Uint8Array(end % 2);
    const next = end + padding.length;
    // Pages can share one palette or profile, which each would now get a copy of.
    if (next > 2 * file.length + 2 ** 22)
      throw new Unreadable(malformed(TIFF_DATA, 'lists more data than it holds'));
    parts.push(
      directory(fields, offset, index + 1 < pages.length ? next : 0),
      join(pieces),
      padding,
    );
    offset = next;
  }
  return join(parts);
}
