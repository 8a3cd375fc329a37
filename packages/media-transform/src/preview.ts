import { withColoursAsProfile } from '@buzz/media-validation/codec';
import { setImmediate } from 'node:timers/promises';
import type { Metadata, Sharp } from 'sharp';
import { blurhashOf } from './blurhash.ts';
import { decode, loadSharp, UndecodableImage, VALIDATED } from './decoder.ts';
import { memoryToDecode } from './memory.ts';
import { profileFor } from './still/cicp-profile.ts';
import { whenItsTurn, type TurnOptions } from './turns.ts';

const THUMBNAIL_EDGE = 320;
/** As sharp names them. It has other loaders, for originals. */
const STORED = ['jpeg', 'png', 'webp', 'gif'];

/** What stands in for a picture or a video in a list. */
export interface Preview {
  /** An upright sRGB JPEG without metadata. */
  thumbnail: Uint8Array;
  /** 4x3 components. Absent if it could not be made. */
  blurhash: string | undefined;
}

/** A baseline JPEG is decoded at an eighth of its size. Any other large picture takes long, so it counts as large. */
const memoryFor = (header: Metadata): number =>
  Math.max(
    memoryToDecode(header),
    header.width * header.height * (header.format === 'jpeg' ? 1 : 6),
  );

/** At 16 bits sharp ignores a grey profile, and converts any other to Display P3. */
function inEightBits(input: Sharp, { space }: Metadata): Sharp {
  if (space === 'grey16') return input.pipelineColourspace('b-w');
  return space === 'rgb16' ? input.withIccProfile('srgb', { attach: false }) : input;
}

async function draw(input: Sharp): Promise<Preview> {
  const { data, info } = await input
    .autoOrient()
    .resize(THUMBNAIL_EDGE, THUMBNAIL_EDGE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const sharp = await loadSharp();
  const [thumbnail, blurhash] = await Promise.all([
    sharp(data, { raw: { width, height, channels } }).jpeg().toBuffer(),
    // On this thread, while sharp encodes on its own.
    setImmediate()
      .then(() => blurhashOf(data, width, height))
      .catch(() => undefined),
  ]);
  return { thumbnail, blurhash };
}

/** For an image that has passed validation. Throws `UndecodableImage` if its pixels are damaged. */
export async function makePreview(image: Uint8Array, options: TurnOptions = {}): Promise<Preview> {
  const header = await decode(image, (input) => input.metadata(), VALIDATED);
  if (!STORED.includes(header.format)) throw new UndecodableImage();
  return whenItsTurn(options, memoryFor(header), () =>
    decode(
      withColoursAsProfile(image, profileFor),
      (input) => draw(inEightBits(input, header)),
      VALIDATED,
    ),
  );
}
