import type { Refusal, RefusalCode } from '@buzz/media-validation';

export const EXPORT = 'Export it as MP4 with H.264 and AAC.';

/** Ends a conversion. It never leaves this folder. */
export class Unconvertible extends Error {
  readonly refusal: Refusal;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.refusal = { code, message };
  }
}

export const unfitProgram = (codecs: string): Unconvertible =>
  new Unconvertible(
    'unsupported_codec',
    `The installed ffmpeg cannot convert ${codecs}. Install a full build of ffmpeg 5.1 or later, with libx264.`,
  );

export const undecodable = (): Unconvertible =>
  new Unconvertible(
    'malformed_file',
    'ffmpeg could not decode the video. The file is damaged: copy or export it again.',
  );
