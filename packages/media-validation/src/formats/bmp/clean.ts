import { readAll } from '../../byte-source.ts';
import { hasAscii, u32le } from '../../bytes.ts';
import { Removals } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { toBeConverted } from '../../images/converted.ts';
import { dealWithHidden } from '../../images/hidden.ts';
import { profileOfLook } from '../../images/look.ts';
import type { Erase } from '../../images/picture.ts';
import { asU32le, join, lengthOf } from '../../join.ts';
import { eachPixel, usesAlpha } from './pixels.ts';
import { FILE_HEADER_BYTES, HEADER_BYTES, readBitmap } from './reader.ts';

/** Where the later headers name their colour space, and place their profile. */
const [SPACE_AT, PROFILE_AT] = [56, 112];
/** The names are stored backwards. A linked profile is a path on its author's disk. */
const SPACE = { embedded: 'DEBM', linked: 'KNIL', srgb: 'BGRs' };

function findHidden(file: Uint8Array): Erase | undefined {
  const bitmap = readBitmap(file);
  const { pixels, stride, bits, masks } = bitmap;
  if (!usesAlpha(bitmap)) return undefined;
  const erased = file.slice();
  const start = pixels.byteOffset - file.byteOffset;
  const colours = new Set<number>();
  eachPixel(bitmap, (x, row, value) => {
    if ((value & (masks[3] ?? 0)) !== 0) return;
    if (colours.size < 2) colours.add(value);
    const at = start + row * stride + (x * bits) / 8;
    erased.fill(0, at, at + bits / 8);
  });
  return colours.size > 1 ? () => erased : undefined;
}

export const cleanBmp: Cleaner = async (input, context) => {
  const file = await readAll(input);
  const bitmap = readBitmap(file);
  const removals = new Removals();
  const header = new Uint8Array(bitmap.header);
  const start = FILE_HEADER_BYTES + u32le(header, PROFILE_AT);
  const stated = file.subarray(start, start + u32le(header, PROFILE_AT + 4));
  const isEmbedded = hasAscii(header, SPACE_AT, SPACE.embedded);
  const isLinked = hasAscii(header, SPACE_AT, SPACE.linked);
  const profile = isEmbedded ? profileOfLook(stated, 'rgb', removals.note) : undefined;
  if (isLinked) removals.note('path');

  const tables = [header, bitmap.looseMasks, bitmap.palette];
  const { pixels, width, height } = bitmap;
  const profileAt = lengthOf([...tables, pixels]);
  if ((isEmbedded || isLinked) && !profile) header.set(join([SPACE.srgb]), SPACE_AT);
  header.fill(0, PROFILE_AT);
  if (profile && header.length === HEADER_BYTES.v5)
    header.set([profileAt, profile.length].flatMap(asU32le), PROFILE_AT);

  const body = [...tables, pixels, profile ?? []];
  const sizes = [FILE_HEADER_BYTES + lengthOf(body), 0, FILE_HEADER_BYTES + lengthOf(tables)];
  const stripped = join(['BM', sizes.flatMap(asU32le), ...body]);
  const source = dealWithHidden(stripped, findHidden, width * height, removals, context.depth);
  return toBeConverted(
    file,
    { from: 'BMP', source, profile, width, height, coding: { format: 'png' } },
    { profile },
    removals,
    context.policy,
  );
};
