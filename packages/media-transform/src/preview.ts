import { setImmediate } from 'node:timers/promises';
import sharp from 'sharp';
import { blurhashOf } from './blurhash.ts';
import { decode } from './decoder.ts';
import { whenItsTurn, type TurnOptions } from './turns.ts';

const THUMBNAIL_EDGE = 320;

export interface Preview {
  /** A JPEG without metadata. */
  thumbnail: Uint8Array;
  /** 4x3 components. Absent if it could not be made. */
  blurhash: string | undefined;
}

/** For an image that has passed validation. Throws `UndecodableImage` if its pixels are damaged. */
export function makePreview(image: Uint8Array, options: TurnOptions = {}): Promise<Preview> {
  return whenItsTurn(options, 16 * image.length, () => drawPreview(image));
}

function drawPreview(image: Uint8Array): Promise<Preview> {
  return decode(image, async (input) => {
    const { data, info } = await input
      .resize(THUMBNAIL_EDGE, THUMBNAIL_EDGE, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .raw()
      .toBuffer({ resolveWithObject: true });
    const { width, height, channels } = info;
    const [thumbnail, blurhash] = await Promise.all([
      sharp(data, { raw: { width, height, channels } }).jpeg().toBuffer(),
      // On this thread, while sharp encodes on its own.
      setImmediate()
        .then(() => blurhashOf(data, width, height))
        .catch(() => undefined),
    ]);
    return { thumbnail, blurhash };
  });
}
