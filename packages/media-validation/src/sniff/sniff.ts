import { ID3_TYPE, id3Length, skipId3 } from '../audio/id3.ts';
import { sliceOf, toByteSource, type ByteSource } from '../byte-source.ts';
import { hasAscii } from '../bytes.ts';
import { policyOf } from '../policies.ts';
import type { ValidationOptions } from '../policy.ts';
import type { FileType } from '../verdict.ts';
import { ftypContainerType } from '../containers/iso/brands.ts';
import { activeTextType } from './markup.ts';
import { compoundFileType, diskImageType, zipType } from './packages.ts';
import { typeBySignature } from './signatures.ts';
import { isText, textType } from './text.ts';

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

/** Taggers put an ID3 tag before any kind of sound. */
async function typeAfterId3(source: ByteSource, options: ValidationOptions): Promise<FileType> {
  const rest = sliceOf(source, await skipId3(source), source.size);
  const type = id3Length(await rest.read(0, 10)) > 0 ? ID3_TYPE : await sniff(rest, options);
  return type.mimeType.startsWith('audio/') ? type : ID3_TYPE;
}

/** Names a file by its bytes. It does not say that the file is well formed, or allowed. */
export async function sniff(
  input: Uint8Array | ByteSource,
  options: ValidationOptions = {},
): Promise<FileType> {
  const source = toByteSource(input);
  const { formats, allows } = policyOf(options);
  const head = await source.read(0, HEAD_BYTES);
  if (id3Length(head) > 0) return typeAfterId3(source, options);
  for (const format of formats) {
    const type = format.recognise?.(head);
    // Words can spell most signatures.
    if (type && (format.hasBinarySignature || !(await isText(source)))) return type;
  }

  const guess = await typeBySignature(head);
  const isTextFormat = guess !== undefined && TEXT_FORMATS.has(guess.ext);
  const binary = isTextFormat ? undefined : await binaryType(source, head, guess);
  if (binary && !(await isText(source))) return binary;
  const named = (await activeTextType(source, head)) ?? (isTextFormat ? guess : undefined);
  if (named || !allows.includes('text_types')) return named ?? PLAIN_BYTES;
  return (await textType(source, head, options.declaredType)) ?? PLAIN_BYTES;
}
