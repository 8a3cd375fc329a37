// The tags of QuickTime, 3GPP, iTunes and Android, in udta and meta boxes.

import { hasAscii, isAllZero, u16be, u32be } from '../../../bytes.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import { findBox, openBox, type Box } from '../../../containers/iso/reader.ts';
import { readGapless, type Gapless } from '../../m4a/gapless.ts';
import { kindOfTag, noteClues, noteTag, textOf } from './clues.ts';

const UTF8 = new TextDecoder();
const MAX_VALUE_BYTES = 1024;
/** The type of an iTunes value that is UTF-8. */
const TEXT_TYPE = 1;
/** These have a version and a language before their text (3GPP TS 26.244 section 8). */
const ASSETS = /^(?:titl|dscp|cprt|perf|auth|gnre|albm)$/;
/** These are text and nothing else. */
const BARE_TEXT = /^(?:name|date|FIRM|CNMN|CNFV|SNum|slno)$/;

const decode = (bytes: Uint8Array): string =>
  UTF8.decode(bytes.subarray(0, MAX_VALUE_BYTES)).split('\0', 1)[0] ?? '';

/** After a name and a role come the longitude and the latitude, in 16.16 fixed point. */
function placeIn(loci: Uint8Array): string | undefined {
  const at = loci.indexOf(0, 6) + 2;
  if (at < 2 || at + 8 > loci.length) return undefined;
  const degrees = (from: number): string => ((u32be(loci, from) | 0) / 2 ** 16).toFixed(4);
  return `${degrees(at + 4)}, ${degrees(at)}`;
}

function valueOf({ type, fields }: Box): string | undefined {
  if (hasAscii(fields, 4, 'data'))
    return u32be(fields, 8) === TEXT_TYPE
      ? decode(fields.subarray(16, u32be(fields, 0)))
      : undefined;
  if (type.startsWith('\xa9')) return decode(fields.subarray(4, 4 + u16be(fields, 0)));
  if (type === 'loci') return placeIn(fields);
  if (ASSETS.test(type)) return decode(fields.subarray(6));
  return BARE_TEXT.test(type) ? decode(fields) : undefined;
}

function surveyTag(name: string, tag: Box, note: NoteRemoval): void {
  if (isAllZero(tag.fields)) return;
  noteTag(name, valueOf(tag), note);
  if (name !== 'covr') noteClues(textOf(tag.fields), note, kindOfTag(name));
}

/** MP4 gives this box a version, and QuickTime does not. */
const openMeta = (meta: Box): Box => openBox(meta, hasAscii(meta.fields, 4, 'hdlr') ? 0 : 4);

function itemsOf(meta: Box): Box[] {
  const list = findBox(meta, 'ilst');
  return list ? openBox(list).children : [];
}

const gaplessIn = ({ type, fields }: Box): Gapless | undefined =>
  type === '----' ? readGapless(fields) : undefined;

export function findGapless(moov: Box): Gapless | undefined {
  const udta = findBox(moov, 'udta');
  const meta = udta && findBox(openBox(udta), 'meta');
  return meta && itemsOf(openMeta(meta)).map(gaplessIn).find(Boolean);
}

export interface TagSurvey {
  note: NoteRemoval;
  keepsGapless: boolean;
  /** Takes each box that is looked at, and ends the survey of a file with too many. */
  count: (box: Box) => void;
}

export function surveyMeta(meta: Box, { note, keepsGapless, count }: TagSurvey): void {
  const opened = openMeta(meta);
  const [keys, list] = [findBox(opened, 'keys'), findBox(opened, 'ilst')];
  const keyBoxes = keys ? openBox(keys, 8).children : [];
  const names = keyBoxes.map(({ fields }) => textOf(fields.subarray(0, MAX_VALUE_BYTES)));
  for (const child of opened.children)
    if (child.type !== 'hdlr' && child !== keys && child !== list)
      surveyTag(child.type, child, note);
  const items = itemsOf(opened);
  [opened.children, keyBoxes, items].flat().forEach(count);
  for (const item of items) {
    // Where there are keys, an item's type is the number of its key.
    const number = u32be(
      Uint8Array.from(item.type, (letter) => letter.charCodeAt(0)),
      0,
    );
    if (!(keepsGapless && gaplessIn(item))) surveyTag(names[number - 1] ?? item.type, item, note);
  }
}

export function surveyUserData(udta: Box, survey: TagSurvey): void {
  const { children } = openBox(udta);
  children.forEach(survey.count);
  for (const child of children) {
    if (child.type === 'meta') surveyMeta(child, survey);
    else surveyTag(child.type, child, survey.note);
  }
  const rest = udta.fields.subarray((children.at(-1)?.end ?? udta.start) - udta.start);
  if (!isAllZero(rest)) noteClues(textOf(rest), survey.note);
}
