import { everyPiece, type ByteSource } from '../byte-source.ts';
import { hasAscii, isAllZero, u8 } from '../bytes.ts';
import type { FileType } from '../verdict.ts';

const PLAIN_TEXT = { mimeType: 'text/plain', ext: 'txt' };
const DECLARABLE: FileType[] = [
  { mimeType: 'text/markdown', ext: 'md' },
  { mimeType: 'text/csv', ext: 'csv' },
  { mimeType: 'application/json', ext: 'json' },
];

/** Reads what is ASCII in every Unicode encoding, by dropping zeros and byte order marks. */
export function asciiOf(bytes: Uint8Array): string {
  if (!bytes.includes(0)) return new TextDecoder().decode(bytes);
  // `filter` would take ten times as long, and a whole PDF passes through here.
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte !== 0 && byte < 0xfe) kept[length++] = byte;
  }
  return new TextDecoder().decode(kept.subarray(0, length));
}

function codeUnitBytes(head: Uint8Array): number {
  if (hasAscii(head, 0, '\xff\xfe\0\0') || hasAscii(head, 0, '\0\0\xfe\xff')) return 4;
  return hasAscii(head, 0, '\xff\xfe') || hasAscii(head, 0, '\xfe\xff') ? 2 : 1;
}

function hasNoNul(piece: Uint8Array, unitBytes: number): boolean {
  for (let at = piece.indexOf(0); at !== -1; at = piece.indexOf(0, at + 1)) {
    if (at % unitBytes === 0 && isAllZero(piece.subarray(at, at + unitBytes))) return false;
  }
  return true;
}

/**
 * Text has no NUL character in any encoding, and every media or executable format has one early.
 * The whole file must pass, so that a long comment cannot make a picture count as text.
 */
export async function isText(source: ByteSource): Promise<boolean> {
  const unitBytes = codeUnitBytes(await source.read(0, 4));
  return everyPiece(source, { start: 0, end: source.size }, (piece) => hasNoNul(piece, unitBytes));
}

/** One in twelve bytes of compressed or encrypted data is a control character, and next to none of text. */
function hasFewControls(bytes: Uint8Array): boolean {
  let [controls, zeros] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = u8(bytes, at);
    if (byte === 0) zeros += 1;
    else if (byte < 7 || (byte > 13 && byte < 32 && byte !== 27)) controls += 1;
  }
  return controls <= (bytes.length - zeros) / 50;
}

/** Wider than `isText`: it lets wide encodings without a byte order mark pass, and stray NULs. */
export const mayBeText = (start: Uint8Array): boolean =>
  codeUnitBytes(start) > 1 || hasFewControls(start);

/** The type of text that has no signature. Only its sender can tell what kind of text it is. */
export async function textType(
  source: ByteSource,
  head: Uint8Array,
  declaredType = '',
): Promise<FileType | undefined> {
  if (source.size === 0 || !mayBeText(head.subarray(0, 1024)) || !(await isText(source)))
    return undefined;
  const declared = declaredType.split(';')[0]?.trim().toLowerCase();
  return DECLARABLE.find(({ mimeType }) => mimeType === declared) ?? PLAIN_TEXT;
}
