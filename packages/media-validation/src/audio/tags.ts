import type { ByteSource } from '../byte-source.ts';
import { ascii, hasAscii, indexOfAscii, isAllZero, u16be, u32be, u32le, u8 } from '../bytes.ts';
import type { NoteRemoval, Removed } from '../clean/removed.ts';
import { readExif } from '../metadata/exif.ts';
import { noteXmp } from '../metadata/xmp.ts';
import { ID3_HEADER_BYTES, id3Length, syncsafe } from './id3.ts';

// Tags are read only to tell their owner what went. Nothing here decides what a cleaned file keeps.

const MAX_READ_BYTES = 4 << 20;
const MAX_TAGS = 1000;
const MAX_TEXT_BYTES = 400;

/** ID3's frames and RIFF's chunks by their ids, then the words of Vorbis comments, APE and Matroska. */
const KINDS: [Removed, RegExp][] = [
  ['location', /location|\bgps|latitude|longitude|loc position/i],
  [
    'author',
    /^(?:TPE\d|TP\d|TCOM?|TCM|TCOP|TOPE|TOWN|TPUB|TEXT|TENC?|IART|ICOP|IENG|ITCH)$|artist|author|composer|performer|copyright|encoded.?by|publisher|engineer/i,
  ],
  ['serial_number', /serial/i],
  ['time', /^(?:TD(?:RC|EN|OR|RL|TG|AT)|TYER?|TIME|ICRD|IDIT)$|date|year|creation.?time/i],
  ['software', /^(?:TSSE?|ISFT)$|encoder|software/i],
  ['cover_art', /^A?PIC$|picture|cover/i],
  [
    'text',
    /^(?:TIT\d|TT\d|TALB?|COMM?|USLT|INAM|ICMT|IPRD|ISBJ|IKEY)$|title|album|comment|description|lyrics/i,
  ],
];

export const textOf = (bytes: Uint8Array, encoding = 'utf-8'): string =>
  new TextDecoder(encoding)
    .decode(bytes.subarray(0, MAX_TEXT_BYTES))
    .replaceAll('\ufeff', '')
    .replaceAll('\0', ' ');

export function noteTag(name: string, value: string, note: NoteRemoval): void {
  const kind = KINDS.find(([, names]) => names.test(name))?.[0] ?? 'other';
  note(kind, kind === 'other' || kind === 'cover_art' ? undefined : value);
}

/** A cover can be a photo with its own metadata, and Adobe's programs add XMP to sound. */
export function noteEmbedded(bytes: Uint8Array, note: NoteRemoval): void {
  const exif = indexOfAscii(bytes, 'Exif\0\0');
  if (exif !== -1) readExif(bytes.subarray(exif, exif + 0x10000), note);
  const xmp = indexOfAscii(bytes, '<x:xmpmeta');
  if (xmp !== -1) noteXmp(bytes.subarray(xmp), note);
}

export function noteCover(picture: Uint8Array, note: NoteRemoval): void {
  note('cover_art');
  noteEmbedded(picture, note);
}

function id3Text(body: Uint8Array, textAt: number): string {
  const text = body.subarray(textAt);
  const wide = u8(body, 0) === 1 && u8(text, 0) !== 0xfe ? 'utf-16le' : 'utf-16be';
  return textOf(text, ['latin1', wide, wide][u8(body, 0)]);
}

/** The text of a comment starts with its description, and so does a user's own frame. */
export function* id3Frames(
  tag: Uint8Array,
): Generator<{ id: string; text: string; body: Uint8Array }> {
  const version = u8(tag, 3);
  const [idBytes, headerBytes] = version === 2 ? [3, 6] : [4, 10];
  const lengthAt = (at: number): number => (version === 4 ? syncsafe(tag, at) : u32be(tag, at));
  const extension = u8(tag, 5) & 0x40 ? lengthAt(ID3_HEADER_BYTES) + (version === 3 ? 4 : 0) : 0;
  for (let at = ID3_HEADER_BYTES + extension, count = 0; u8(tag, at) && count < MAX_TAGS; count++) {
    const id = ascii(tag, at, idBytes);
    const length =
      version === 2 ? u8(tag, at + 3) * 0x10000 + u16be(tag, at + 4) : lengthAt(at + 4);
    const body = tag.subarray(at + headerBytes, at + headerBytes + length);
    yield { id, body, text: id3Text(body, /^(?:COM|USLT)/.test(id) ? 4 : 1) };
    at += headerBytes + length;
  }
}

function noteId3(tag: Uint8Array, note: NoteRemoval): void {
  for (const { id, text, body } of id3Frames(tag)) {
    if (/^A?PIC$|^PRIV$|^GEOB$/.test(id)) noteEmbedded(body, note);
    noteTag(/^TXXX?$/.test(id) ? text : id, text, note);
  }
}

function noteApe(tag: Uint8Array, note: NoteRemoval): void {
  let at = hasAscii(tag, 0, 'APETAGEX') ? 32 : 0;
  for (let count = 0; count < MAX_TAGS && at < tag.length - 32; count++) {
    const nameEnd = tag.indexOf(0, at + 8);
    if (nameEnd === -1) return;
    const value = tag.subarray(nameEnd + 1, nameEnd + 1 + u32le(tag, at));
    noteTag(textOf(tag.subarray(at + 8, nameEnd)), textOf(value), note);
    noteEmbedded(value, note);
    at = nameEnd + 1 + value.length;
  }
}

function noteId3v1(tag: Uint8Array, note: NoteRemoval): void {
  const fields = { title: [3, 33], artist: [33, 63], year: [93, 97], comment: [97, 125] };
  for (const [name, [start, end]] of Object.entries(fields)) {
    const value = textOf(tag.subarray(start, end), 'latin1').trim();
    if (value) noteTag(name, value, note);
  }
}

/** Notes bytes that are no part of the sound, and what the tags in them say. */
export function noteStray(bytes: Uint8Array, note: NoteRemoval): void {
  if (bytes.length === 0) return;
  note('other');
  if (isAllZero(bytes)) return;
  const hasV1 = hasAscii(bytes, bytes.length - 128, 'TAG');
  if (hasV1) noteId3v1(bytes.subarray(-128), note);
  const rest = hasV1 ? bytes.subarray(0, -128) : bytes;
  if (id3Length(rest) > 0) noteId3(rest, note);
  else if (hasAscii(rest, rest.length - 32, 'APETAGEX')) noteApe(rest, note);
}

/** As much of a range as is worth reading for the report. */
export const readForReport = (
  source: ByteSource,
  { start, end }: { start: number; end: number },
): Promise<Uint8Array> => source.read(start, Math.max(0, Math.min(end - start, MAX_READ_BYTES)));

/** A vendor's name and a list of `NAME=value`, in FLAC and Ogg. The vendor comes as `encoder`. */
export function* vorbisComments(bytes: Uint8Array): Generator<[name: string, value: Uint8Array]> {
  let at = 4 + u32le(bytes, 0);
  if (at > 4) yield ['encoder', bytes.subarray(4, at)];
  const count = Math.min(u32le(bytes, at), MAX_TAGS);
  at += 4;
  for (let index = 0; index < count && at < bytes.length; index++) {
    const comment = bytes.subarray(at + 4, at + 4 + u32le(bytes, at));
    const equals = Math.max(0, comment.indexOf(0x3d));
    yield [textOf(comment.subarray(0, equals)), comment.subarray(equals + 1)];
    at += 4 + comment.length;
  }
}

export function noteVorbisComments(bytes: Uint8Array, note: NoteRemoval): void {
  for (const [name, value] of vorbisComments(bytes)) {
    noteTag(name, textOf(value), note);
    if (name.toUpperCase() !== 'METADATA_BLOCK_PICTURE') continue;
    const base64 = /^(?:[\dA-Za-z+/]{4})*/.exec(ascii(value, 0, 90_000))?.[0] ?? '';
    noteEmbedded(
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
      note,
    );
  }
}
