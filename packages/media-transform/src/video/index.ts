// What the package exports of video. The rest of this folder loads when a file needs it.

import type { ByteSource } from '@buzz/media-validation';
import type { Preview } from '../preview.ts';
import type { PosterOptions } from './poster.ts';

export { ConversionInterrupted } from './process.ts';
export { ScratchFile } from './scratch-file.ts';

/**
 * A thumbnail and blurhash for a video that has passed validation, from its first frame that is neither
 * black nor still fading in. Undefined without ffmpeg, and if no frame decodes.
 */
export async function makePoster(
  source: ByteSource,
  options: PosterOptions,
): Promise<Preview | undefined> {
  return (await import('./poster.ts')).drawPoster(source, options);
}
