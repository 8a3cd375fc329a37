import { hasAscii } from '../../bytes.ts';
import { refusal } from '../../refusal.ts';
import { brandsOf } from '../../containers/iso/brands.ts';
import { withAlphaAligned } from './avif-alpha.ts';
import { readExif } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { HeifJob } from './job.ts';
import { readAll, type ByteSource } from '../../byte-source.ts';
import type { NeedsCodec, NotCleanable } from '../../clean/result.ts';
import { inTellingOrder, Removals, type Removed } from '../../clean/removed.ts';

/** Past the `ftyp` that opens the file, so that only a motion photo's video has another. */
const OWN_BRAND_BYTES = 8;

export async function cleanHeif(input: ByteSource): Promise<NeedsCodec<HeifJob> | NotCleanable> {
  const source = await readAll(input);
  const brands = brandsOf(source);
  // The compact form, mif3, names its codec in place of a version.
  const isAv1 = brands.includes('avif') || hasAscii(source, 8, 'mif3avif');
  if (brands.includes('avis')) {
    const message = 'The file is an animated AVIF, and only still ones are converted.';
    return { status: 'refused', refusal: { code: 'unsupported_type', message } };
  }
  const removals = new Removals();
  noteTrailer(source.subarray(OWN_BRAND_BYTES), removals.note);
  return {
    status: 'needs_codec',
    job: { kind: 'heif', file: isAv1 ? withAlphaAligned(source) : source, isAv1 },
    ...removals.disclosure(),
    refusal: refusal(
      'unsupported_type',
      `The file is ${isAv1 ? 'AVIF' : 'HEIC'}, which takes new pixels`,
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
