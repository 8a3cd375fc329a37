import { hasAscii, isAllZero, u16be, u32be, u8 } from '../../../../bytes.ts';
import { expectedLength, PADDING_BOXES } from '../../allowlist.ts';
import { findBox, openBox, VIDEO_ENTRY_BYTES, type Box } from '../../reader.ts';
import { afterDuration } from '../../tracks.ts';
import type { NoteRemoval } from '../../../../clean/removed.ts';
import { RENDERING_BOXES } from '../streams/avc-entry.ts';
import { UNDETERMINED_LANGUAGE } from '../write/header.ts';
import { kindOfTag, latin1, noteClues } from './clues.ts';

/** No clue lies deeper in a blob than this. */
export const SURVEYED_BYTES = 256 * 1024;

/** Boxes that say only how to play the file. They are rewritten, or no longer needed. */
const STRUCTURE = new Set([
  ...'moov trak edts elst mdia minf vmhd smhd dinf dref stbl stsd mvex iods tref tapt'.split(' '),
  ...'stts ctts cslg stss stps sdtp stsc stsz stz2 stco co64 sgpd sbgp'.split(' '),
  ...'avcC hvcC av1C vpcC dvcC dvvC d263 esds wave chan chnl dOps dac3 dec3 btrt gama'.split(' '),
  ...RENDERING_BOXES,
  '\0\0\0\0',
]);
const UNSPECIFIED_LANGUAGES = [0, 0x7fff, UNDETERMINED_LANGUAGE];
const PLAIN_HANDLER_NAME = /^[^A-Za-z]*(?:(?:Video|Sound|Data)Handler?)?[^A-Za-z]*$/;

const textOf = (bytes: Uint8Array): string => latin1(bytes.subarray(0, SURVEYED_BYTES));

function surveyTag(name: string, { fields }: Box, note: NoteRemoval): void {
  if (isAllZero(fields)) return;
  const kind = kindOfTag(name);
  note(kind);
  noteClues(textOf(fields), note, kind);
}

function surveyMeta(meta: Box, note: NoteRemoval): void {
  // MP4 gives this box a version, and QuickTime does not.
  const opened = openBox(meta, hasAscii(meta.fields, 4, 'hdlr') ? 0 : 4);
  const keys = findBox(opened, 'keys');
  const names = keys ? openBox(keys, 8).children.map(({ fields }) => textOf(fields)) : [];
  for (const child of opened.children) {
    if (child.type !== 'ilst') {
      if (child.type !== 'hdlr' && child !== keys) surveyTag(child.type, child, note);
      continue;
    }
    for (const item of openBox(child).children) {
      const number = u32be(
        Uint8Array.from(item.type, (letter) => letter.charCodeAt(0)),
        0,
      );
      surveyTag(names[number - 1] ?? item.type, item, note);
    }
  }
}

function surveyUserData(udta: Box, note: NoteRemoval): void {
  const { children } = openBox(udta);
  for (const child of children) {
    if (child.type === 'meta') surveyMeta(child, note);
    else surveyTag(child.type, child, note);
  }
  const rest = udta.fields.subarray((children.at(-1)?.end ?? udta.start) - udta.start);
  if (!isAllZero(rest)) noteClues(textOf(rest), note);
}

function surveyHeader(header: Box, note: NoteRemoval): void {
  const times = header.fields.subarray(4, u8(header.fields, 0) === 1 ? 20 : 12);
  if (!isAllZero(times)) note('time');
  const language = u16be(afterDuration(header), 0);
  if (header.type === 'mdhd' && !UNSPECIFIED_LANGUAGES.includes(language)) note('other');
}

function surveyEntry(entry: Box, isVideo: boolean, note: NoteRemoval): void {
  const opened = isVideo ? openBox(entry, VIDEO_ENTRY_BYTES) : entry;
  const vendor = entry.fields.subarray(12, 16);
  const compressor = entry.fields.subarray(42, isVideo ? 74 : 0);
  if (!isAllZero(vendor) || !isAllZero(compressor)) note('software');
  for (const child of opened.children) surveyBox(child, note);
}

/** Notes what the movie box or a kept track holds besides picture and sound. */
export function surveyBox(box: Box, note: NoteRemoval, isVideo = false): void {
  const { type, fields } = box;
  const length = expectedLength(box);
  if (type === 'udta') return surveyUserData(box, note);
  if (type === 'meta') return surveyMeta(box, note);
  if (type === 'colr' && length === undefined) return note('colour_profile');
  if (type !== 'sdtp' && type !== 'avcC' && fields.length > (length ?? Infinity)) note('other');

  if (type === 'mvhd' || type === 'tkhd' || type === 'mdhd') {
    surveyHeader(box, note);
  } else if (type === 'hdlr') {
    if (!PLAIN_HANDLER_NAME.test(textOf(fields.subarray(24, 300)))) note('software');
  } else if (type === 'dref') {
    if (box.children.some((reference) => !isAllZero(reference.fields.subarray(4)))) note('other');
  } else if (type === 'stsd') {
    for (const entry of box.children) surveyEntry(entry, isVideo, note);
  } else if (STRUCTURE.has(type)) {
    for (const child of box.children) if (child.type !== 'trak') surveyBox(child, note, isVideo);
  } else if (!PADDING_BOXES.has(type) || !isAllZero(fields)) {
    noteClues(textOf(fields), note, kindOfTag(type));
  }
}
