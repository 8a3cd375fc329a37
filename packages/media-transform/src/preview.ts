import { encode } from 'blurhash';
import type { Sharp } from 'sharp';
import { decode } from './decoder.ts';

const THUMBNAIL_EDGE = 320;
/** Twelve components need no more pixels than this, and the encoder's cost grows with each. */
const BLURHASH_EDGE = 32;

export interface Preview {
  /** A JPEG without metadata. */
  thumbnail: Uint8Array;
  /** 4x3 components. Absent if it could not be made. */
  blurhash: string | undefined;
}

function within(edge: number, input: Sharp): Sharp {
  return input.resize(edge, edge, { fit: 'inside', withoutEnlargement: true });
}

async function blurhashOf(thumbnail: Uint8Array): Promise<string> {
  const { data, info } = await decode(thumbnail, (input) =>
    within(BLURHASH_EDGE, input).ensureAlpha().raw().toBuffer({ resolveWithObject: true }),
  );
  return encode(new Uint8ClampedArray(data), info.width, info.height, 4, 3);
}

/** For an image that has passed validation. Throws `UndecodableImage` if its pixels are damaged. */
export async function makePreview(image: Uint8Array): Promise<Preview> {
  const thumbnail = await decode(image, (input) =>
    within(THUMBNAIL_EDGE, input).flatten({ background: 'white' }).jpeg().toBuffer(),
  );
  return { thumbnail, blurhash: await blurhashOf(thumbnail).catch(() => undefined) };
}
