import { everyPiece, type ByteSource } from '../../../byte-source.ts';
import { isAllZero } from '../../../bytes.ts';
import { PADDING_BOXES } from '../allowlist.ts';
import { boxesOf, type BoxSpan } from '../../../containers/iso/reader.ts';
import { sampleChunks } from '../tables.ts';
import { sampleTableOf } from '../headers.ts';
import { elementCounter } from '../../../limits.ts';
import { Unreadable } from '../../../refusal.ts';
import type { NoteRemoval, Removed } from '../../../clean/removed.ts';
import { isCoverArt } from '../read/choose-tracks.ts';
import type { Movie, Range } from '../read/movie.ts';
import type { Track } from '../read/track.ts';
import { surveyBox } from './boxes.ts';
import { kindOfTag, latin1, noteClues, SURVEYED_BYTES, textOf } from './clues.ts';

/** How many boxes, tracks and chunks are looked into. The rest are removed all the same. */
const SURVEYED_PARTS = 32;
/** These only help a player find fragments. */
const INDEXES = new Set(['styp', 'sidx', 'ssix', 'mfra', 'pdin']);
const PLAIN_BRANDS = /^(?:iso.|mp4.|avc.|qt {2}|M4[VA] |3g[p2].|dash|cmf.|\0{4})*$/;

/** What a track holds by definition. */
const KIND_OF_ENTRY = new Map<string, Removed>([
  ['camm', 'location'],
  ['djmd', 'location'],
  ['gps ', 'location'],
  ['tmcd', 'time'],
  ['rtmd', 'camera'],
  ['tx3g', 'text'],
  ['text', 'text'],
  ['wvtt', 'text'],
  ['c608', 'text'],
]);

async function textAt(source: ByteSource, { start, end }: Range): Promise<string> {
  if (start >= source.size) return '';
  return latin1(await source.read(start, Math.min(end - start, SURVEYED_BYTES)));
}

function firstRanges({ trak, appended }: Track): Range[] {
  const ranges: Range[] = [];
  appended.samples.forEach(({ offset, size }) =>
    ranges.push({ start: offset, end: offset + size }),
  );
  try {
    for (const chunk of sampleChunks(sampleTableOf(trak))) {
      if (ranges.push(chunk) >= SURVEYED_PARTS) break;
    }
  } catch (error) {
    // The track goes, whether or not its tables make sense.
    if (!(error instanceof Unreadable)) throw error;
  }
  return ranges;
}

async function surveyDroppedTrack(
  source: ByteSource,
  track: Track,
  note: NoteRemoval,
): Promise<void> {
  if (isCoverArt(track)) return note('cover_art');
  note('extra_tracks');
  if (track.kind || track.sampleCount === 0) return;
  for (const { type, fields } of track.entries) {
    const kind = KIND_OF_ENTRY.get(type) ?? 'extra_tracks';
    note(kind);
    noteClues(textOf(fields), note, kind);
  }
  for (const range of firstRanges(track))
    noteClues(await textAt(source, range), note, 'extra_tracks');
}

async function surveyExtra(source: ByteSource, span: BoxSpan, note: NoteRemoval): Promise<void> {
  if (span.type === 'ftyp') {
    const brands = await textAt(source, span);
    if (!PLAIN_BRANDS.test(brands.slice(0, 4) + brands.slice(8))) note('other');
    return;
  }
  const mayBeBlank = PADDING_BOXES.has(span.type) || ['', '\0\0\0\0'].includes(span.type);
  if (mayBeBlank && (await everyPiece(source, span, isAllZero))) return;
  noteClues(await textAt(source, span), note, kindOfTag(span.type));
}

/** Notes what the file holds outside the samples of the tracks that stay. */
export async function surveyMovie(
  source: ByteSource,
  { moov, tracks, extras }: Movie,
  { tracks: kept, keepsGapless }: { tracks: readonly Track[]; keepsGapless: boolean },
  note: NoteRemoval,
): Promise<void> {
  const survey = { note, keepsGapless, count: elementCounter() };
  surveyBox(moov, survey);
  for (const { trak, kind } of kept) surveyBox(trak, survey, kind === 'picture');
  const dropped = tracks.filter((track) => !kept.includes(track));
  if (boxesOf(moov, 'trak').length > tracks.length) note('extra_tracks');
  for (const track of dropped.slice(0, SURVEYED_PARTS))
    await surveyDroppedTrack(source, track, note);

  const blobs = extras.filter(({ type, start, end }) => !INDEXES.has(type) && end > start);
  for (const span of blobs.slice(0, SURVEYED_PARTS)) await surveyExtra(source, span, note);
  if (blobs.length > SURVEYED_PARTS) note('other');
}
