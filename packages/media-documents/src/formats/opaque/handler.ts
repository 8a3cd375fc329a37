import type { ByteSource, FileType } from '@buzz/media-validation';
import { hasAscii, readTail, u16le } from '@buzz/media-validation/format';
import type { Job } from '../../job.ts';
import { cannotClean } from '../../limits.ts';
import { piecesOf } from '../../sources.ts';
import { includesAscii, REMARKS } from '../../text.ts';

const DIRECTORY_ENTRY_BYTES = 128;
/** The streams of a compound file that name its author, and that of a password-protected docx. */
const TELLING_STREAMS = [
  '\x05SummaryInformation',
  'WordDocument',
  'Workbook',
  '__properties_version1.0',
];
const ENCRYPTED_STREAM = 'EncryptedPackage';
const RTF_METADATA = [
  '{\\author',
  '{\\operator',
  '{\\*\\company',
  '\\revtbl',
  '\\atnauthor',
  '\\jpegblip',
];
const POSTSCRIPT_METADATA = ['%%For:', '%%Author:', '<x:xmpmeta'];

const XML_DOCUMENTS = ['<?mso-application ', '<office:document '];

const inUtf16 = (name: string): string => name.replace(/./gs, '$&\0');

async function streamsIn(source: ByteSource): Promise<Set<string>> {
  const wanted = [...TELLING_STREAMS, ENCRYPTED_STREAM].map(
    (name) => [name, inUtf16(name)] as const,
  );
  const found = new Set<string>();
  for await (const piece of piecesOf(source)) {
    for (let at = 0; at < piece.length; at += DIRECTORY_ENTRY_BYTES)
      for (const [name, wide] of wanted) if (hasAscii(piece, at, wide)) found.add(name);
  }
  return found;
}

async function includesAny(source: ByteSource, words: readonly string[]): Promise<boolean> {
  for await (const piece of piecesOf(source))
    if (words.some((word) => includesAscii(piece, word))) return true;
  return false;
}

/** With a password on the list of names too, nothing can be read without it. */
async function isEncryptedWhole(source: ByteSource, ext: string): Promise<boolean> {
  // 7z ends with the methods that its list is packed by, and 06F10701 is AES.
  if (ext === '7z') return includesAscii(await readTail(source, 96), '\x06\xf1\x07\x01');
  if (ext !== 'rar') return false;
  const head = await source.read(0, 16);
  const isVersion5 = head[6] === 1;
  return isVersion5 ? head[13] === 4 : (u16le(head, 10) & 0x80) !== 0;
}

export async function clean(source: ByteSource, job: Job, { ext }: FileType): Promise<ByteSource> {
  const stop = (noun: string): Error =>
    cannotClean(`The file is ${noun}, whose metadata cannot be removed without spoiling it`);
  if (ext === 'rtf') {
    if (await includesAny(source, RTF_METADATA)) throw stop('an RTF document');
  } else if (ext === 'eps' || ext === 'ps') {
    if (await includesAny(source, POSTSCRIPT_METADATA)) throw stop('a PostScript document');
  } else if (ext === 'xml') {
    const head = await source.read(0, 1024);
    if (XML_DOCUMENTS.some((mark) => includesAscii(head, mark)))
      throw stop('an Office document saved as one XML file');
  } else if (hasAscii(await source.read(0, 4), 0, '\xd0\xcf\x11\xe0')) {
    const streams = await streamsIn(source);
    if (streams.size > 0 && !streams.has(ENCRYPTED_STREAM))
      throw stop(`a legacy Office document${ext === 'cfb' ? '' : ` (${ext})`}`);
    if (streams.size === 0) job.remark(REMARKS.objects);
  } else if (!(await isEncryptedWhole(source, ext))) {
    throw cannotClean(
      `The file is an archive (${ext}) that we cannot open to remove times, owners and its members' metadata`,
    );
  }
  return source;
}

export const search = (): Promise<void> => Promise.resolve();
