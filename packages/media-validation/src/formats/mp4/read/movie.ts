import { everyPiece, readingAhead, type ByteSource } from '../../../byte-source.ts';
import { isAllZero } from '../../../bytes.ts';
import { FILE } from '../limits.ts';
import {
  boxesOf,
  findBox,
  readTopLevel,
  readTree,
  type Box,
  type BoxSpan,
} from '../../../containers/iso/reader.ts';
import { elementCounter } from '../../../limits.ts';
import { malformed, Unreadable, type Refusal } from '../../../refusal.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import { latin1 } from '../survey/clues.ts';
import { fragmentReader } from './fragments.ts';
import { kindOfTrack, readTrack, type Track } from './track.ts';

/** Fragments with samples are not counted: some recorders write one for each frame. */
const MAX_TOP_LEVEL_BOXES = 200_000;
const HEADER_WINDOW_BYTES = 16 * 1024;
const FRAGMENT_HEADER = '\0\0\0\x10mfhd';

export interface Range {
  start: number;
  end: number;
}

export interface Movie {
  /** Of the file. */
  size: number;
  moov: Box;
  tracks: Track[];
  /** The payloads of the mdat boxes, in order. */
  media: Range[];
  /** Every other top-level box, and whatever follows the last one. */
  extras: BoxSpan[];
  /** Why the boxes stop before the file does. */
  brokenTail: Refusal | undefined;
}

/** A track that would be dropped anyway need not be whole. */
function readTracks(moov: Box): Track[] {
  const isWhole = (trak: Box): boolean =>
    findBox(trak, 'tkhd') !== undefined &&
    ['stsd', 'stsz'].every((type) => findBox(trak, 'mdia', 'minf', 'stbl', type));
  return boxesOf(moov, 'trak')
    .filter((trak) => kindOfTrack(trak) || isWhole(trak))
    .map(readTrack);
}

/** Elsewhere, what does not parse may be a track or a table, and nothing may go missing unsaid. */
function isOnlySlack(parent: BoxSpan, slack: Uint8Array): boolean {
  return slack.length < 8 || isAllZero(slack) || /^(?:avc1|hvc1|mp4a|alac|Opus)$/.test(parent.type);
}

export async function readMovie(file: ByteSource, note: NoteRemoval): Promise<Movie> {
  const source = readingAhead(file, HEADER_WINDOW_BYTES);
  const excusesSlack = (parent: BoxSpan, slack: Uint8Array): boolean => {
    if (!isAllZero(slack)) note('other');
    return isOnlySlack(parent, slack);
  };
  const media: Range[] = [];
  const extras: BoxSpan[] = [];
  let found: { moov: Box; tracks: Track[]; addFragment: (moof: Box) => boolean } | undefined;
  let brokenTail: Refusal | undefined;
  let end = 0;

  const count = elementCounter(MAX_TOP_LEVEL_BOXES);
  let awaitsData = false;
  const spans = readTopLevel(source, Infinity);
  for (;;) {
    const step = await spans.next().catch((error: unknown) => {
      if (!(error instanceof Unreadable)) throw error;
      brokenTail = error.refusal;
    });
    if (!step || step.done) break;
    const span = step.value;
    end = span.end;
    if (span.type !== 'moof' && !(span.type === 'mdat' && awaitsData)) count(span);
    awaitsData = false;
    if (span.type === 'mdat') {
      media.push({ start: span.start, end });
    } else if (span.type === 'moov' && !found) {
      const moov = await readTree(source, span, { excusesSlack });
      const tracks = readTracks(moov);
      found = { moov, tracks, addFragment: fragmentReader(moov, tracks, file.size) };
    } else if (span.type === 'moof') {
      if (!found) throw new Unreadable(malformed(span, 'comes before any moov box'));
      awaitsData = found.addFragment(await readTree(source, span, { excusesSlack }));
      if (!awaitsData) count(span);
    } else {
      extras.push(span);
    }
  }
  if (!found) throw new Unreadable(brokenTail ?? malformed(FILE, 'has no moov box'));

  if (brokenTail) {
    // The header of a fragment that was cut short ends 16 bytes in.
    const beyond = { start: end + 16, end: file.size };
    const hidesNoFragment = (piece: Uint8Array): boolean =>
      !latin1(piece).includes(FRAGMENT_HEADER);
    if (findBox(found.moov, 'mvex') && !(await everyPiece(file, beyond, hidesNoFragment))) {
      throw new Unreadable(brokenTail);
    }
    if (brokenTail.element === 'MP4 box mdat') media.push({ start: end + 8, end: file.size });
    else extras.push({ ...FILE, type: '', start: end, end: file.size });
  }
  return { size: file.size, moov: found.moov, tracks: found.tracks, media, extras, brokenTail };
}
