import { readAll, toByteSource } from '../../byte-source.ts';
import { hasAscii, haveSameBytes, u32be, u8 } from '../../bytes.ts';
import { Removals, type NoteRemoval, type Removed } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { brandsOf } from '../../containers/iso/brands.ts';
import { findBox, readFileTree } from '../../containers/iso/reader.ts';
import type { HeifJob } from '../../images/job.ts';
import { readExif, type Orientation } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import { refusal, truncated, Unreadable } from '../../refusal.ts';
import { dataOf, HEIF_DATA, propertyOf, readItems, targetsOf, type Item } from './reader.ts';
import { purposeOf, shownItems, stripHeif } from './strip.ts';

/** Past the `ftyp` that opens the file, so that only a motion photo's video has another. */
const OWN_BRAND_BYTES = 8;

function kindOfPicture(item: Item): Removed | undefined {
  const purpose = purposeOf(item);
  if (targetsOf(item, 'thmb').length > 0) return 'embedded_image';
  if (item.type === 'tmap' || purpose.includes('gainmap')) return 'gain_map';
  if (/depth|auxid:2/.test(purpose)) return 'depth_map';
  return item.isHidden || purpose ? undefined : 'extra_images';
}

function noteItems(items: readonly Item[], shown: ReadonlySet<Item>, note: NoteRemoval): void {
  const inputs = new Set(items.flatMap((item) => targetsOf(item, 'dimg')));
  for (const item of items.filter((each) => !shown.has(each) && !inputs.has(each))) {
    const block = (): Uint8Array => (item.extents ? dataOf(item) : new Uint8Array());
    // An EXIF item starts with the distance to its TIFF header.
    if (item.type === 'Exif') readExif(block().subarray(4 + u32be(block(), 0)), note);
    else if (item.type === 'mime') noteXmp(block(), note);
    else note((item.properties.length > 0 && kindOfPicture(item)) || 'other');
  }
}

/** By quarter turns clockwise, without a mirror and after one. */
// prettier-ignore
const ORIENTATIONS = [[1, 6, 3, 8], [2, 7, 4, 5]] as const;

/** A tile decoded alone is not cropped, and its alpha may lie in another grid. */
function gridOrientationOf([grid, ...rest]: readonly Item[]): Orientation | undefined {
  const isPlain = (item: Item): boolean =>
    !propertyOf(item, 'clap') && targetsOf(item, 'auxl').length === 0;
  if (grid?.type !== 'grid' || ![grid, ...rest].every(isPlain)) return undefined;
  let [turns, mirrors] = [0, 0];
  for (const { box } of grid.properties) {
    // irot counts anticlockwise. imir swaps top and bottom, or with its bit set left and right.
    if (box.type === 'irot') turns -= u8(box.fields, 0);
    if (box.type === 'imir')
      [turns, mirrors] = [(u8(box.fields, 0) & 1 ? 0 : 2) - turns, mirrors + 1];
  }
  return ORIENTATIONS[mirrors % 2]?.[turns & 3];
}

/** Undefined for the compact form, whose one box only a decoder reads. */
function strip(
  file: Uint8Array,
  removals: Removals,
): Pick<HeifJob, 'file' | 'gridOrientation'> | undefined {
  const root = readFileTree(file, 'HEIF', { excusesSlack: () => true });
  if (findBox(root, 'mini')) return undefined;
  const meta = findBox(root, 'meta');
  if (!meta && findBox(root, 'moov'))
    throw new Unreadable(
      refusal('unsupported_type', 'The file is a HEIF sequence without a still picture'),
    );
  if (!meta) throw new Unreadable(truncated(HEIF_DATA));

  const { primary, items } = readItems(file, meta);
  const shown = shownItems(primary, items);
  const stripped = stripHeif(file, shown, removals.note);
  const result = { file: stripped, gridOrientation: gridOrientationOf([...shown]) };
  if (haveSameBytes(stripped, file)) return result;
  noteItems(items, shown, removals.note);
  noteTrailer(file.subarray(OWN_BRAND_BYTES), removals.note);
  if (findBox(root, 'moov')) removals.note('embedded_video');
  return result;
}

export const cleanHeif: Cleaner = async (source, context) => {
  const file = await readAll(source);
  // An animated AVIF is a movie in all but name.
  if (brandsOf(file).includes('avis'))
    return (await import('../mp4/clean.ts')).cleanMovie(source, context);

  const removals = new Removals();
  const stripped = strip(file, removals);
  if (!stripped) removals.note('other');
  // The compact form names its codec in place of a version.
  const isAv1 = brandsOf(stripped?.file ?? file).includes('avif') || hasAscii(file, 8, 'mif3avif');
  return {
    status: 'needs_codec',
    job: { kind: 'heif', file, ...stripped, isAv1 },
    stripped: stripped && toByteSource(stripped.file),
    ...removals.disclosure(),
    refusal: refusal(
      'unsupported_type',
      `The file is ${isAv1 ? 'AVIF' : 'HEIC'}, which not every browser shows`,
    ),
  };
};
