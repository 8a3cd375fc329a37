import { gif } from '../containers/gif.ts';
import { jpeg } from '../containers/jpeg.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { authTag, host, report, token } from './auth.ts';
import { address, answer } from './client.ts';
import { aac, h264, hevc, sei } from './codecs.ts';
import { officeXml, opendocumentXml, pdfObject } from './document-parts.ts';
import { DOCUMENT_TARGETS } from './documents.ts';
import { key } from './keys.ts';
import { imageTarget } from './media.ts';
import { exif, icc, iptc, xmp } from './metadata.ts';
import { movies } from './movies.ts';
import { frames, message } from './pairing.ts';
import { bmp, gainMap, heif, tiff } from './pictures.ts';
import { flac, mp3, ogg, tags, wav, webm } from './sound.ts';
import { keyInFile, secretKey } from './secrets.ts';
import { ffmpegLog, fileName, ipAddress, range, settings } from './server.ts';
import { sniffing } from './sniffing.ts';
import type { Target } from './target.ts';
import { uri } from './uri.ts';

const ALL = {
  jpeg: imageTarget(jpeg, 'jpg'),
  png: imageTarget(png, 'png'),
  webp: imageTarget(webp, 'webp'),
  gif: imageTarget(gif, 'gif'),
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
  iptc,
  tags,
  h264,
  hevc,
  sei,
  aac,
  officeXml,
  opendocumentXml,
  pdfObject,
  keyInFile,
  token,
  report,
  host,
  uri,
  message,
  frames,
  key,
  authTag,
  secretKey,
  range,
  fileName,
  ipAddress,
  settings,
  ffmpegLog,
  address,
  answer,
};

export type TargetName = keyof typeof ALL;
export const TARGETS: Record<TargetName, Target> = ALL;
export const TARGET_NAMES = Object.keys(ALL) as TargetName[];
