import { ascii } from '../../bytes.ts';
import type { Chunk } from './reader.ts';
import { inflated } from './rows.ts';
import { textOf } from '../../metadata/tiff-directory.ts';
import { refusalAt, Unreadable } from '../../refusal.ts';
import { join } from '../../join.ts';
import { readExif } from '../../metadata/exif.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { NoteRemoval, Removed } from '../../clean/removed.ts';

const MAX_INFLATED_BYTES = 4 * 1024 * 1024;
/** Deflate grows at most a thousandfold, so a piece of this size cannot overshoot by much. */
const PIECE_BYTES = 1024;
/** Enough for an XMP packet and ImageMagick's copy of the EXIF block. */
const MAX_TEXTS_READ = 4;

const KEYWORDS: [Removed, RegExp][] = [
  ['location', /GPSL(?:at|ong)itude$|^location$/i],
  ['author', /(?:author|artist|copyright)$/i],
  ['serial_number', /SerialNumber$/],
  ['camera', /^(?:source|exif:(?:make|model))$/i],
  ['time', /^(?:creation time|date:|exif:DateTime)/i],
  ['software', /software$/i],
  ['other', /^(?:XML:|Raw profile|exif:)/],
];

/** Stops just past the limit, or where the data is damaged. */
function inflate(compressed: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (const piece of inflated(compressed.subarray(0, MAX_INFLATED_BYTES), PIECE_BYTES)) {
    pieces.push(piece);
    length += piece.length;
    if (length > MAX_INFLATED_BYTES) break;
  }
  return join(pieces);
}

export function profileIn(chunk: Chunk): Uint8Array {
  const profile = inflate(chunk.payload.subarray(chunk.payload.indexOf(0) + 2));
  if (Math.max(profile.length, chunk.payload.length) <= MAX_INFLATED_BYTES) return profile;
  throw new Unreadable(refusalAt('too_complex', chunk, 'holds a profile of over 4 MiB'));
}

function textIn({ type, payload }: Chunk): Uint8Array {
  const rest = payload.subarray(payload.indexOf(0) + 1);
  if (type === 'tEXt') return rest;
  if (type === 'zTXt') return inflate(rest.subarray(1));
  // A flag and a method, then a language and a translated keyword.
  const text = rest.subarray(rest.indexOf(0, rest.indexOf(0, 2) + 1) + 1);
  return rest[0] === 0 ? text : inflate(text);
}

/** ImageMagick writes a name and a length on lines of their own, and then the block in hex. */
function fromRawProfile(text: Uint8Array): Uint8Array {
  const digits = new TextDecoder()
    .decode(text.subarray(0, 1 << 18))
    .split('\n')
    .slice(3)
    .join('');
  return Uint8Array.from(digits.match(/[\da-f]{2}/gi) ?? [], (pair) => Number.parseInt(pair, 16));
}

const CHUNKS: Record<string, Removed> = {
  tIME: 'time',
  gmAP: 'gain_map',
};

export function noteChunks(dropped: readonly Chunk[], note: NoteRemoval): void {
  let textsRead = 0;
  for (const chunk of dropped) {
    const { type, payload } = chunk;
    if (!['tEXt', 'zTXt', 'iTXt'].includes(type)) {
      note(CHUNKS[type] ?? 'other');
      continue;
    }
    const [keyword = ''] = ascii(payload, 0, 80).split('\0');
    const kind = KEYWORDS.find(([, pattern]) => pattern.test(keyword))?.[0] ?? 'text';
    const isCompressed = type === 'zTXt' || (type === 'iTXt' && payload[keyword.length + 1] !== 0);
    note(kind, kind === 'other' || isCompressed ? undefined : textOf(textIn(chunk)));
    const isXmp = keyword === 'XML:com.adobe.xmp';
    const isExif = /^Raw profile type (?:exif|APP1)$/.test(keyword);
    if ((!isXmp && !isExif) || ++textsRead > MAX_TEXTS_READ) continue;
    if (isXmp) noteXmp(textIn(chunk), note);
    else readExif(fromRawProfile(textIn(chunk)), note);
  }
}
