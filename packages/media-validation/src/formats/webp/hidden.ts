// The colours that a WebP stores under its fully transparent pixels.

import { chunkParts } from '../../containers/riff.ts';
import { searchRefusal } from '../../images/hidden.ts';
import type { Erase } from '../../images/picture.ts';
import { join, type Part } from '../../join.ts';
import { malformed, refusalAt, throwRefusal, Unreadable } from '../../refusal.ts';
import { openLibwebp, type Rgba } from './libwebp.ts';
import {
  bitstreamSize,
  FILE,
  FLAGS,
  FRAME_HEADER_BYTES,
  hasAlpha,
  pictureIn,
  readRiff,
  type Chunk,
  type Still,
} from './reader.ts';
import { fileParts, headerParts } from './writer.ts';

function hasTwoClearColours({ data }: Rgba): boolean {
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  let first: number | undefined;
  return pixels.some((colour, at) => data[4 * at + 3] === 0 && colour !== (first ??= colour));
}

const BLOCK = 8;
/** Neighbouring blocks bleed this far into one. */
const MARGIN = 2;
/** Of 255. A flattened block stays below 5, even at low quality. */
const MAX_CONTRAST = 12;

/**
 * Lossy colours are never even. libwebp flattens each block that is wholly transparent, so a picture
 * is hidden where the middle of such a block still has contrast.
 */
function hasDetailInClearBlock({ data, width, height }: Rgba): boolean {
  function hasDetail(left: number, top: number): boolean {
    for (let y = top; y < top + BLOCK; y++) {
      for (let x = left; x < left + BLOCK; x++)
        if (data[4 * (y * width + x) + 3] !== 0) return false;
    }
    const middle = 4 * ((top + MARGIN) * width + left + MARGIN);
    for (let y = 0; y < BLOCK - 2 * MARGIN; y++) {
      for (let at = 0; at < 4 * (BLOCK - 2 * MARGIN); at++) {
        const contrast = (data[middle + 4 * y * width + at] ?? 0) - (data[middle + (at % 4)] ?? 0);
        if (Math.abs(contrast) > MAX_CONTRAST) return true;
      }
    }
    return false;
  }
  for (let top = 0; top + BLOCK <= height; top += BLOCK) {
    for (let left = 0; left + BLOCK <= width; left += BLOCK) if (hasDetail(left, top)) return true;
  }
  return false;
}

const copyOf = ({ type, payload }: Chunk): Part[] => chunkParts(type, [payload]);

type Libwebp = ReturnType<typeof openLibwebp>;

function decoded({ bitstream, alpha }: Still, libwebp: Libwebp): Rgba {
  const header = headerParts(FLAGS.alpha, bitstreamSize(bitstream));
  const picture = libwebp.decode(
    join(fileParts([...header, ...(alpha ? copyOf(alpha) : []), ...copyOf(bitstream)])),
  );
  if (!picture) throw new Unreadable(malformed(bitstream, 'does not decode'));
  return picture;
}

/** A lossless picture with the same visible pixels. */
function erased(still: Still, libwebp: Libwebp): Part[] {
  const picture = decoded(still, libwebp);
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 3] === 0) data[at] = data[at + 1] = data[at + 2] = 0;
  const file = libwebp.encodeLosslessly(picture);
  if (file) return copyOf(pictureIn(FILE, readRiff(file).chunks, false).bitstream);
  throw new Unreadable(
    refusalAt('too_complex', still.bitstream, 'is too large to erase what its transparency hides'),
  );
}

export function findHiddenInWebp(file: Uint8Array): Erase | undefined {
  const { chunks } = readRiff(file);
  const frames = chunks.filter(({ type }) => type === 'ANMF');
  const owners = frames.length > 0 ? frames : [{ ...FILE, children: chunks }];
  const stills = owners.map((owner) => pictureIn(owner, owner.children, true));
  const searched = stills.filter(hasAlpha);
  throwRefusal(searchRefusal(searched.map(({ bitstream }) => bitstreamSize(bitstream))));

  const libwebp = openLibwebp();
  const hiding = searched.filter((still) =>
    (still.alpha ? hasDetailInClearBlock : hasTwoClearColours)(decoded(still, libwebp)),
  );
  if (hiding.length === 0) return undefined;

  return () => {
    const replacements = new Map<Chunk | undefined, Part[]>();
    for (const still of hiding)
      replacements.set(still.bitstream, erased(still, libwebp)).set(still.alpha, []);
    const write = (chunk: Chunk): Part[] =>
      chunk.type === 'ANMF'
        ? chunkParts('ANMF', [
            chunk.payload.subarray(0, FRAME_HEADER_BYTES),
            ...chunk.children.flatMap(write),
          ])
        : (replacements.get(chunk) ?? copyOf(chunk));
    return join(fileParts(chunks.flatMap(write)));
  };
}
