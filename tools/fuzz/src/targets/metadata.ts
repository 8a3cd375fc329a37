import { cleanImage } from '@buzz/media-validation/clean';
import { bytes } from '../bytes.ts';
import { jpeg } from '../containers/jpeg.ts';
import { findPart, part } from '../containers/part.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { mutateExif, mutateProfile } from '../mutate/metadata.ts';
import { mutateText } from '../mutate/text.ts';
import type { Random } from '../random.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkImage } from './media.ts';
import type { Target } from './target.ts';

function mutated<Data>(random: Random, seeds: Data[], mutate: (r: Random, d: Data) => Data): Data {
  let data = random.pick(seeds);
  for (let left = random.changeCount(); left > 0; left--) data = mutate(random, data);
  return data;
}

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
  cases: 300_000,
  make: (random) => mutated(random, EXIF_BLOCKS, mutateExif),
  check: (block) => checkInJpeg('\xe1', 'Exif\0\0', block),
};

const PACKETS = [findPart(webpParts, 'XMP ').data.toString().replace(/\s+/g, ' ')];
const XMP_WORDS = [':GPSLatitude', 'dc:title', 'hdrgm:', '<![CDATA[', '<!ENTITY', '&#x0;'];

export const xmp: Target<Buffer> = {
  cases: 200_000,
  make: (random) =>
    Buffer.from(mutated(random, PACKETS, (_, text) => mutateText(random, text, XMP_WORDS))),
  check: (packet) => checkInJpeg('\xe1', 'http://ns.adobe.com/xap/1.0/\0', packet),
};

const PROFILES = seedsOf('icc');
const CARRIERS = [seed('plain.jpg'), seed('plain.jpg'), seed('grey.jpg')];

export const icc: Target<Buffer> = {
  cases: 100_000,
  make(random) {
    const profile = mutated(random, PROFILES, mutateProfile);
    const opening = jpeg.write([part('\xe2', 'ICC_PROFILE\0\x01\x01', profile)]);
    return bytes(opening, random.pick(CARRIERS).subarray(2));
  },
  check: checkImage,
};
