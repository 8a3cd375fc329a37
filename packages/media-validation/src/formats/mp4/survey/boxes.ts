import { isAllZero, u16be, u32be, u64be, u8 } from '../../../bytes.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import { openBox, soundEntryBytes, type Box } from '../../../containers/iso/reader.ts';
import { expectedLength, PADDING_BOXES, RENDERING_BOXES } from '../allowlist.ts';
import { afterDuration } from '../headers.ts';
import { pictureEntryBytes } from '../streams/picture-entry.ts';
import { isSettingsBox } from '../streams/settings.ts';
import { UNDETERMINED_LANGUAGE } from '../write/header.ts';
import { kindOfTag, noteClues, textOf } from './clues.ts';
import { surveyMeta, surveyUserData, type TagSurvey } from './tags.ts';

/** Boxes that say only how to play the file. They are rewritten, or no longer needed. */
const STRUCTURE = new Set([
  ...'moov trak edts elst mdia minf vmhd smhd dinf dref stbl stsd mvex iods tref tapt'.split(' '),
  ...'stts ctts cslg stss stps sdtp stsc stsz stz2 stco co64 sgpd sbgp'.split(' '),
  'btrt',
  ...RENDERING_BOXES,
]);
const UNSPECIFIED_LANGUAGES = [0, 0x7fff, UNDETERMINED_LANGUAGE];
const PLAIN_HANDLER_NAME = /^[^A-Za-z]*(?:(?:Video|Sound|Data)Handler?)?[^A-Za-z]*$/;

/** Their own cleaners look into these. */
const CHECKED_ELSEWHERE = new Set(['sdtp', 'avcC', 'hvcC']);
/** MP4 counts seconds from 1904. */
const EPOCH_MS = Date.UTC(1904, 0);
const PLAUSIBLE_SECS = { from: 2 ** 31, to: 2 ** 33 };

function dateOf({ fields }: Box): string | undefined {
  const seconds = (u8(fields, 0) === 1 ? u64be : u32be)(fields, 4);
  if (seconds < PLAUSIBLE_SECS.from || seconds > PLAUSIBLE_SECS.to) return undefined;
  return new Date(EPOCH_MS + seconds * 1000).toISOString().replace('.000', '');
}

function surveyHeader(header: Box, note: NoteRemoval): void {
  const times = header.fields.subarray(4, u8(header.fields, 0) === 1 ? 20 : 12);
  if (!isAllZero(times)) note('time', header.type === 'mvhd' ? dateOf(header) : undefined);
  const language = u16be(afterDuration(header), 0);
  if (header.type === 'mdhd' && !UNSPECIFIED_LANGUAGES.includes(language)) note('other');
}

function surveyEntry(entry: Box, isVideo: boolean, survey: TagSurvey): void {
  const opened = openBox(entry, isVideo ? pictureEntryBytes(entry) : soundEntryBytes(entry.fields));
  const vendor = entry.fields.subarray(12, 16);
  const compressor = entry.fields.subarray(42, isVideo ? 74 : 0);
  if (!isAllZero(vendor) || !isAllZero(compressor)) survey.note('software');
  for (const child of opened.children) surveyBox(child, survey);
}

/** Notes what the movie box or a kept track holds besides picture and sound. */
export function surveyBox(box: Box, survey: TagSurvey, isVideo = false): void {
  const { note } = survey;
  const { type, fields } = box;
  const length = expectedLength(box);
  if (type === 'udta') return surveyUserData(box, survey);
  if (type === 'meta') return surveyMeta(box, survey);
  if (type === 'colr' && length === undefined) return note('colour_profile');
  if (!CHECKED_ELSEWHERE.has(type) && fields.length > (length ?? Infinity)) note('other');

  if (type === 'mvhd' || type === 'tkhd' || type === 'mdhd') {
    surveyHeader(box, note);
  } else if (type === 'hdlr') {
    if (!PLAIN_HANDLER_NAME.test(textOf(fields.subarray(24, 300)))) note('software');
  } else if (type === 'dref') {
    if (box.children.some((reference) => !isAllZero(reference.fields.subarray(4)))) note('other');
  } else if (type === 'stsd') {
    for (const entry of box.children) surveyEntry(entry, isVideo, survey);
  } else if (STRUCTURE.has(type) || isSettingsBox(type)) {
    for (const child of box.children) if (child.type !== 'trak') surveyBox(child, survey, isVideo);
  } else if (!PADDING_BOXES.has(type) || !isAllZero(fields)) {
    noteClues(textOf(fields), note, kindOfTag(type));
  }
}
