import { toByteSource, type ByteSource } from '../byte-source.ts';
import { hasAscii } from '../bytes.ts';
import { imageFormatOf } from '../images/validate.ts';
import type { FileType } from '../verdict.ts';
import { ftypContainerType } from './brands.ts';
import { activeTextType } from './markup.ts';
import { compoundFileType, diskImageType, zipType } from './packages.ts';
import { typeBySignature } from './signatures.ts';
import { isText } from './text.ts';

/** How much of a file's start names any image, video or audio type. */
export const HEAD_BYTES = 64 * 1024;

const PLAIN_BYTES = { mimeType: 'application/octet-stream', ext: 'bin' };

/** Signatures that text really has. In other text a match is chance, as in `BMI,age`. */
const TEXT_FORMATS = new Set(['pdf', 'rtf', 'xml', 'eps', 'ics', 'vcf', 'vtt', 'pgp', 'reg']);

async function binaryType(
  source: ByteSource,
  head: Uint8Array,
  guess: FileType | undefined,
): Promise<FileType | undefined> {
  if (hasAscii(head, 4, 'ftyp')) return ftypContainerType(head, guess);
  if (hasAscii(head, 0, 'PK\x03\x04')) return zipType(source, guess);
  if (guess?.ext === 'cfb') return (await compoundFileType(source, head)) ?? guess;
  return (await diskImageType(source)) ?? guess;
}

/** Names a file by its bytes. It does not say that the file is well formed, or allowed. */
export async function sniff(input: Uint8Array | ByteSource): Promise<FileType> {
  const source = toByteSource(input);
  const head = await source.read(0, HEAD_BYTES);
  const image = imageFormatOf(head);
  // Words can spell the other image signatures, but not those of JPEG and PNG.
  if (image && (image.ext === 'jpg' || image.ext === 'png' || !(await isText(source, head)))) {
    return { mimeType: image.mimeType, ext: image.ext };
  }

  const guess = await typeBySignature(head);
  const isTextFormat = guess !== undefined && TEXT_FORMATS.has(guess.ext);
  const binary = isTextFormat ? undefined : await binaryType(source, head, guess);
  if (binary && !(await isText(source, head))) return binary;
  return (await activeTextType(source, head)) ?? (isTextFormat ? guess : PLAIN_BYTES);
}
