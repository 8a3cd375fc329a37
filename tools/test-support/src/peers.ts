import { existsSync } from 'node:fs';
import which from 'which';
import { sharedPath } from './paths.ts';

/** The outside programs that tests use, and the suites that cannot run without each. */
export const PROGRAMS = {
  minio: 'the S3 store, and the media server on S3',
  ffmpeg: 'videos encoded on the spot, and playback by ranges',
  exiftool: 'metadata as another tool writes and reads it',
  'heif-convert': 'HEIC files made on the spot, and the judge of cleaned files',
  nginx: 'the reverse proxy configuration',
  chromium: 'everything in a browser',
  'firefox-esr': 'the page in Firefox',
  qpdf: 'cleaned PDF files, as another tool reads them',
  soffice: 'cleaned office documents, and the judge of documents',
  pdftotext: 'the text of cleaned PDF files',
  unzip: 'cleaned archives, as another tool reads them',
  'rsvg-convert': 'the look of cleaned SVG files',
  curl: 'a team set up from a shell',
  'gnome-keyring-daemon': 'the system keychain',
  'dbus-daemon': 'the system keychain',
  openssl: 'pairing over wss://',
  zbarimg: 'scanning the drawn QR codes',
} as const;

export type Program = keyof typeof PROGRAMS;

export function hasProgram(name: Program): boolean {
  return which.sync(name, { nothrow: true }) !== null;
}

export const hasSharedFolder: boolean = existsSync(sharedPath('corpus', 'MANIFEST.tsv'));
