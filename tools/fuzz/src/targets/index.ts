import { gif } from '../containers/gif.ts';
import { jpeg } from '../containers/jpeg.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { host, report, token } from './auth.ts';
import { DOCUMENT_TARGETS } from './documents.ts';
import { key } from './keys.ts';
import { imageTarget } from './media.ts';
import { exif, icc, xmp } from './metadata.ts';
import { movies } from './movies.ts';
import { frames, message } from './pairing.ts';
import { bmp, gainMap, heif, tiff } from './pictures.ts';
import { flac, mp3, ogg, wav, webm } from './sound.ts';
import { sniffing } from './sniffing.ts';
import type { Target } from './target.ts';
import { uri } from './uri.ts';

const ALL = {
  jpeg: imageTarget(jpeg, 'jpg', 300_000),
  png: imageTarget(png, 'png', 300_000),
  webp: imageTarget(webp, 'webp', 400_000),
  gif: imageTarget(gif, 'gif', 400_000),
  mp4: movies,
  heif,
  tiff,
  bmp,
  gainMap,
  mp3,
  ogg,
  webm,
  flac,
  wav,
  ...DOCUMENT_TARGETS,
  sniffing,
  exif,
  icc,
  xmp,
  token,
  report,
  host,
  uri,
  message,
  frames,
  key,
};

export type TargetName = keyof typeof ALL;
export const TARGETS: Record<TargetName, Target> = ALL;
export const TARGET_NAMES = Object.keys(ALL) as TargetName[];
