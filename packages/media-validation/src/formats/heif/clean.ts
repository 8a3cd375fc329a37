import { hasAscii } from '../../bytes.ts';
import { afterCleaning, refusal } from '../../refusal.ts';
import { brandsOf } from '../../sniff/brands.ts';
import { withAlphaAligned } from './avif-alpha.ts';
import { readExif } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { NeedsCodec, NotCleanable } from '../../clean/outcome.ts';
import { inTellingOrder, type Removed } from '../../clean/removed.ts';

/** A HEIC or AVIF still, which becomes JPEG or PNG. */
export interface HeifJob {
  kind: 'heif';
  file: Uint8Array;
  isAv1: boolean;
}

/** Past the `ftyp` that opens the file, so that only a motion photo's video has another. */
const OWN_BRAND_BYTES = 8;

export function planHeif(source: Uint8Array): NeedsCodec<HeifJob> | NotCleanable {
  const brands = brandsOf(source);
  // The compact form, mif3, names its codec in place of a version.
  const isAv1 = brands.includes('avif') || hasAscii(source, 8, 'mif3avif');
  if (brands.includes('avis')) {
    const message =
      'The file is an animated AVIF, and only still ones are converted. Save it as animated WebP, or as MP4.';
    return { status: 'refused', refusal: { code: 'unsupported_type', message } };
  }
  const removed: Removed[] = [];
  noteTrailer(source.subarray(OWN_BRAND_BYTES), (kind) => removed.push(kind));
  return {
    status: 'needs_codec',
    job: { kind: 'heif', file: isAv1 ? withAlphaAligned(source) : source, isAv1 },
    removed,
    refusal: afterCleaning(
      refusal('unsupported_type', `The file is ${isAv1 ? 'AVIF' : 'HEIC'}, which takes new pixels`),
    ),
  };
}

/** What the EXIF and XMP blocks that a decoder found hold. */
export function kindsInMetadata(blocks: { exif: Uint8Array[]; xmp: Uint8Array[] }): Removed[] {
  const kinds = new Set<Removed>();
  for (const block of blocks.exif) readExif(block, (kind) => kinds.add(kind));
  for (const packet of blocks.xmp) noteXmp(packet, (kind) => kinds.add(kind));
  return inTellingOrder(kinds);
}
