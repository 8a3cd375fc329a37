import { hasAscii, u32le } from '../bytes.ts';
import type { NoteRemoval } from '../clean/removed.ts';

function holdsVideo(trailer: Uint8Array): boolean {
  // The rarest letter of `ftyp` in text, and the box's length before it starts with zeros.
  for (let at = trailer.indexOf(0x79); at !== -1; at = trailer.indexOf(0x79, at + 1)) {
    if (trailer[at + 1] === 0x70 && at >= 6 && hasAscii(trailer, at - 2, 'ftyp')) return true;
  }
  return false;
}

/** Notes what follows the end of a picture. */
export function noteTrailer(trailer: Uint8Array, note: NoteRemoval): void {
  if (trailer.length > 0) note(holdsVideo(trailer) ? 'embedded_video' : 'other');
}

const SEF_ENTRY_BYTES = 12;

/**
 * Where Samsung's trailer starts, or else the file's length. Its directory is at the very end, and
 * gives each block's distance back from there.
 */
export function startOfSamsungTrailer(file: Uint8Array): number {
  const directory = file.length - 8 - u32le(file, file.length - 8);
  if (
    directory < 0 ||
    !hasAscii(file, file.length - 4, 'SEFT') ||
    !hasAscii(file, directory, 'SEFH')
  )
    return file.length;

  const end = Math.min(
    file.length - 8,
    directory + SEF_ENTRY_BYTES * (1 + u32le(file, directory + 8)),
  );
  let start = directory;
  for (let at = directory + SEF_ENTRY_BYTES; at < end; at += SEF_ENTRY_BYTES) {
    start = Math.min(start, directory - u32le(file, at + 4));
  }
  return start > 0 ? start : file.length;
}
