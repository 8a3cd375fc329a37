import { bytes, overwritten, u16be, u16le, u32be, u32le } from '../bytes.ts';
import type { Random } from '../random.ts';
import { mutateBytes, oddNumber } from './bytes.ts';

const POINTER_TAGS = [0x8769, 0x8825];
const EXIF_TAGS = [...POINTER_TAGS, 0x0112, 0x0002, 0x0004, 0x0201, 0x013b, 0x9003];

/** Changes one field of one directory entry, or points a directory at another or at itself. */
export function mutateExif(random: Random, tiff: Buffer): Buffer {
  const isLittle = tiff[0] === 0x49;
  const [u16, u32] = isLittle ? [u16le, u32le] : [u16be, u32be];
  const read = (at: number, width: number): number =>
    at + width > tiff.length ? 0 : tiff[isLittle ? 'readUIntLE' : 'readUIntBE'](at, width);
  const entriesOf = (start: number): number[] =>
    Array.from({ length: Math.min(read(start, 2), 32) }, (_, index) => start + 2 + 12 * index);

  const main = read(4, 4);
  const pointers = entriesOf(main).filter((at) => POINTER_TAGS.includes(read(at, 2)));
  const directories = [main, ...pointers.map((at) => read(at + 8, 4))];
  const directory = random.pick(directories);
  const entry = directory + 2 + 12 * random.below(read(directory, 2) + 1);
  if (entry + 12 > tiff.length) return mutateBytes(random, tiff);
  return random.pick([
    () => overwritten(tiff, directory, u16(oddNumber(random, read(directory, 2)))),
    () => overwritten(tiff, entry, u16(random.pick(EXIF_TAGS))),
    () => overwritten(tiff, entry + 2, u16(random.below(16))),
    () => overwritten(tiff, entry + 4, u32(oddNumber(random, read(entry + 4, 4)))),
    () => overwritten(tiff, entry + 8, u32(oddNumber(random, tiff.length))),
    () => overwritten(tiff, entry + random.pick([0, 8]), u32(random.pick(directories))),
    () => mutateBytes(random, tiff),
  ])();
}

const ICC_TAGS = ['rTRC', 'gTRC', 'bTRC', 'kTRC', 'rXYZ', 'A2B0', 'D2B0'];

/** Changes an entry of the tag table, the curve that it points to, or the colour space. */
export function mutateProfile(random: Random, profile: Buffer): Buffer {
  const entry = 132 + 12 * random.below(profile[131] ?? 0);
  if (entry + 12 > profile.length) return mutateBytes(random, profile);
  const start = Math.min(profile.readUInt32BE(entry + 4), profile.length);
  const odd = u32be(oddNumber(random, start));
  const curve = random.oneIn(2)
    ? bytes('curv\0\0\0\0', u32be(oddNumber(random, 1)), u16be(random.below(0x600)))
    : bytes('para\0\0\0\0', u16be(random.below(6)), '\0\0', u32be(random.below(0x60000)));
  return random.pick([
    () => overwritten(profile, 16, random.pick(['GRAY', 'CMYK', 'RGB '])),
    () => overwritten(profile, 128, odd),
    () => overwritten(profile, entry, random.pick(ICC_TAGS)),
    () => overwritten(profile, entry + random.pick([4, 8]), odd),
    () => overwritten(profile, start, curve),
    () => overwritten(profile, start, mutateBytes(random, profile.subarray(start, start + 32))),
    () => mutateBytes(random, profile),
  ])();
}

/** Mutates the EXIF block or the profile that a part holds, if it holds one. */
export function mutateEmbedded(random: Random, data: Buffer): Buffer | undefined {
  const head = data.toString('latin1', 0, 64);
  const [tiff, profile] = [head.search(/II\*|MM.\*/), head.indexOf('acsp') - 36];
  if (profile >= 0)
    return bytes(data.subarray(0, profile), mutateProfile(random, data.subarray(profile)));
  if (tiff >= 0) return bytes(data.subarray(0, tiff), mutateExif(random, data.subarray(tiff)));
  return undefined;
}
