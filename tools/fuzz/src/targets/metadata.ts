import { cleanImage } from '@buzz/media-validation/clean';
import { bytes, u16be, u32be } from '../bytes.ts';
import { jpeg } from '../containers/jpeg.ts';
import { findPart, part } from '../containers/part.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { mutateMarkup } from '../mutate/markup.ts';
import { mutateExif, mutateProfile } from '../mutate/metadata.ts';
import { oneOf, repeatedly } from '../mutate/mutator.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkImage } from './media.ts';
import type { Target } from './target.ts';

const CARRIER = seed('plain.jpg').subarray(2);
const MAX_BLOCK_BYTES = 65_000;

function checkInJpeg(marker: string, label: string, block: Buffer): string {
  const file = bytes(
    jpeg.write([part(marker, label, block.subarray(0, MAX_BLOCK_BYTES))]),
    CARRIER,
  );
  const outcome = checkImage(file);
  const result = cleanImage(file);
  if (result.status === 'refused') return outcome;
  return result.removed.includes('location') ? 'location' : 'no location';
}

const webpParts = webp.read(seed('tagged.webp'));
const EXIF_BLOCKS = [
  findPart(webpParts, 'EXIF').data,
  findPart(png.read(seed('tagged.png')), 'eXIf').data,
  findPart(jpeg.read(seed('tagged.jpg')), '\xe1').data.subarray('Exif\0\0'.length),
];

export const exif: Target<Buffer> = {
  seeds: EXIF_BLOCKS,
  mutate: oneOf(repeatedly(mutateExif), mutateAnywhere),
  check: (block) => checkInJpeg('\xe1', 'Exif\0\0', block),
};

const PACKET = findPart(webpParts, 'XMP ').data.toString().replace(/\s+/g, ' ');

export const xmp: Target<Buffer> = {
  seeds: [Buffer.from(PACKET)],
  mutate: mutateMarkup,
  check: (packet) => checkInJpeg('\xe1', 'http://ns.adobe.com/xap/1.0/\0', packet),
};

const resource = (id: number, data: string): Buffer =>
  bytes('8BIM', u16be(id), '\0\0', u32be(data.length), data);

/** Photoshop's resources, with IPTC in them. */
export const iptc: Target<Buffer> = {
  seeds: [
    bytes(resource(0x0404, '\x1c\x02\x5a\0\x04Lyon\x1c\x02\x50\0\x02Al'), resource(0x040c, 'ab')),
  ],
  mutate: repeatedly(mutateAnywhere),
  check: (resources) => checkInJpeg('\xed', 'Photoshop 3.0\0', resources),
};

const GREY_CARRIER = seed('grey.jpg').subarray(2);

export const icc: Target<Buffer> = {
  shares: 2,
  seeds: seedsOf('icc'),
  mutate: oneOf(repeatedly(mutateProfile), mutateAnywhere),
  check(profile) {
    const opening = jpeg.write([part('\xe2', 'ICC_PROFILE\0\x01\x01', profile)]);
    // The last byte chooses the picture, so that each kind of profile meets both.
    return checkImage(bytes(opening, (profile.at(-1) ?? 0) % 2 ? GREY_CARRIER : CARRIER));
  },
};
