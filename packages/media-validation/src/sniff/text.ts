import { everyPiece, type ByteSource } from '../byte-source.ts';
import { hasAscii, isAllZero } from '../bytes.ts';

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
export function isText(source: ByteSource, head: Uint8Array): Promise<boolean> {
  const unitBytes = codeUnitBytes(head);
  return everyPiece(source, { start: 0, end: source.size }, (piece) => hasNoNul(piece, unitBytes));
}
