import { readAll } from '../../byte-source.ts';
import { hasAscii } from '../../bytes.ts';
import { Removals, type NoteRemoval, type Removed } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { toBeConverted } from '../../images/converted.ts';
import { profileOfLook, type Look } from '../../images/look.ts';
import type { Coding } from '../../images/picture.ts';
import { readExifDirectory } from '../../metadata/exif.ts';
import { noteIptc, notePhotoshop } from '../../metadata/photoshop.ts';
import { openTiff, type Directory, type Tiff } from '../../metadata/tiff-directory.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import { malformed, refusal, Unreadable } from '../../refusal.ts';
import { readPages, TAG, TIFF_DATA, writePages } from './pages.ts';

const BLOCKS = new Map<number, (block: Uint8Array, note: NoteRemoval) => void>([
  [700, noteXmp],
  [33_723, noteIptc],
  [34_377, notePhotoshop],
]);

/** GeoTIFF's tie points and transformation, smaller copies, and Photoshop's layers. */
const KINDS = new Map<number, Removed>([
  [33_922, 'location'],
  [34_264, 'location'],
  [TAG.subDirectories, 'embedded_image'],
  [37_724, 'extra_images'],
]);

const COLOURS = { lastGrey: 1, cmyk: 5, sensor: [32_803, 34_892] };
const DNG_VERSION = 50_706;

function codingOf({ numbersOf }: Tiff, page: Directory): Coding {
  const [colours = 0] = numbersOf(page.get(TAG.colours));
  const [bits = 1] = numbersOf(page.get(TAG.bits));
  return {
    format: 'png',
    isGrey: colours <= COLOURS.lastGrey,
    isCmyk: colours === COLOURS.cmyk,
    has16Bits: bits === 16,
  };
}

function lookOf(tiff: Tiff, page: Directory, note: NoteRemoval): Look {
  for (const [tag, { value }] of page) {
    BLOCKS.get(tag)?.(value, note);
    const kind = KINDS.get(tag);
    if (kind) note(kind);
  }
  const { orientation, isAdobeRgb } = readExifDirectory(tiff, page, note);
  const { isGrey, isCmyk } = codingOf(tiff, page);
  const model = isGrey ? 'grey' : isCmyk ? 'cmyk' : 'rgb';
  return {
    orientation,
    profile: profileOfLook(page.get(TAG.profile)?.value, model, note, isAdobeRgb),
  };
}

export const cleanTiff: Cleaner = async (source, { policy }) => {
  const file = await readAll(source);
  const tiff = openTiff(file);
  if (!tiff) throw new Unreadable(malformed(TIFF_DATA, 'has no header'));
  const removals = new Removals();
  const { pages, previews } = readPages(tiff);
  const [first] = pages;
  // A raw file starts with a preview, or marks itself. Its sensor data would be lost.
  const isRaw =
    hasAscii(file, 8, 'CR\x02') ||
    previews.some((preview) => preview.has(TAG.subDirectories)) ||
    pages.some(
      (page) =>
        page.has(DNG_VERSION) ||
        COLOURS.sensor.includes(tiff.numbersOf(page.get(TAG.colours))[0] ?? 0),
    );
  if (isRaw) throw new Unreadable(refusal('unsupported_type', "The file is a camera's raw photo"));
  if (!first) throw new Unreadable(malformed(TIFF_DATA, 'holds no picture'));

  if (previews.length > 0) removals.note('embedded_image');
  for (const preview of previews) readExifDirectory(tiff, preview, removals.note);
  const looks = pages.map((page) => lookOf(tiff, page, removals.note));
  const [width = 0, height = 0] = [TAG.width, TAG.height].map(
    (tag) => tiff.numbersOf(first.get(tag))[0],
  );
  const picture = {
    from: 'TIFF',
    source: writePages(file, tiff, pages, looks),
    width,
    height,
    coding: codingOf(tiff, first),
    obstacle:
      pages.length > 1
        ? refusal(
            'unsupported_type',
            `The file is a TIFF of ${pages.length} pages, and one picture would lose all but the first`,
          )
        : undefined,
  } as const;
  return toBeConverted(file, picture, looks[0] ?? {}, removals, policy);
};
