import { readTail, type ByteSource } from '../byte-source.ts';
import { hasAscii, u16le, u32le, u8 } from '../bytes.ts';
import type { FileType } from '../verdict.ts';

// These formats say what they are at their end or in a directory, beyond the reach of a signature.

const MAX_ZIP_DIRECTORY_BYTES = 8 * 1024 * 1024;
const ZIP_END_RECORD_BYTES = 22;
const MAX_ZIP_COMMENT_BYTES = 0xffff;

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const ZIP = { mimeType: 'application/zip', ext: 'zip' };
const APK = { mimeType: 'application/vnd.android.package-archive', ext: 'apk' };
const MSI = { mimeType: 'application/x-msi', ext: 'msi' };
const XLS = { mimeType: 'application/vnd.ms-excel', ext: 'xls' };

const OFFICE_PARTS = new Map([
  ['word/document.xml', { mimeType: `${OFFICE}.wordprocessingml.document`, ext: 'docx' }],
  ['xl/workbook.xml', { mimeType: `${OFFICE}.spreadsheetml.sheet`, ext: 'xlsx' }],
  ['ppt/presentation.xml', { mimeType: `${OFFICE}.presentationml.presentation`, ext: 'pptx' }],
]);

/** By the first 32 bits of the root storage's class id. */
const COMPOUND_CLASSES = new Map([
  [0x000c1084, MSI],
  [0x000c1086, MSI],
  [0x00020906, { mimeType: 'application/msword', ext: 'doc' }],
  [0x00020810, XLS],
  [0x00020820, XLS],
  [0x64818d10, { mimeType: 'application/vnd.ms-powerpoint', ext: 'ppt' }],
]);

async function zipEntryNames(source: ByteSource): Promise<Set<string>> {
  const tail = await readTail(source, ZIP_END_RECORD_BYTES + MAX_ZIP_COMMENT_BYTES);
  const endAt = tail.findLastIndex((byte, at) => byte === 0x50 && hasAscii(tail, at, 'PK\x05\x06'));
  const names = new Set<string>();
  if (endAt === -1) return names;

  const length = Math.min(u32le(tail, endAt + 12), MAX_ZIP_DIRECTORY_BYTES);
  const directory = await source.read(u32le(tail, endAt + 16), length);
  const decoder = new TextDecoder();
  for (let at = 0; hasAscii(directory, at, 'PK\x01\x02');) {
    const nameEnd = at + 46 + u16le(directory, at + 28);
    names.add(decoder.decode(directory.subarray(at + 46, nameEnd)));
    at = nameEnd + u16le(directory, at + 30) + u16le(directory, at + 32);
  }
  return names;
}

/** `guess` comes from the first entries alone, where any `classes.dex` makes an APK. */
export async function zipType(source: ByteSource, guess: FileType = ZIP): Promise<FileType> {
  const names = await zipEntryNames(source);
  if (names.size === 0) return guess;
  if (names.has('AndroidManifest.xml') && !names.has('classes.jar')) return APK;
  if (guess.ext !== 'zip' && guess.ext !== 'apk') return guess;
  return [...OFFICE_PARTS].find(([part]) => names.has(part))?.[1] ?? ZIP;
}

/** Windows installers and old Office documents share one container. */
export async function compoundFileType(
  source: ByteSource,
  head: Uint8Array,
): Promise<FileType | undefined> {
  const sectorBytes = u8(head, 30) === 12 ? 4096 : 512;
  const rootEntry = await source.read((u32le(head, 48) + 1) * sectorBytes, 128);
  return COMPOUND_CLASSES.get(u32le(rootEntry, 80));
}

export async function diskImageType(source: ByteSource): Promise<FileType | undefined> {
  const isDiskImage = hasAscii(await readTail(source, 512), 0, 'koly\0\0\0');
  return isDiskImage ? { mimeType: 'application/x-apple-diskimage', ext: 'dmg' } : undefined;
}
