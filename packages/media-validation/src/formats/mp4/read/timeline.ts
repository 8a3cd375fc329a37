import { firstIndex } from '../../../byte-source.ts';
import { u32be, u64be, u8 } from '../../../bytes.ts';
import { findBox, requireBox, type Box } from '../../../containers/iso/reader.ts';
import { malformed, refusalAt, Unreadable } from '../../../refusal.ts';
import { packingOf, type Packing } from '../codecs/pcm.ts';
import { clockOf, sampleTableOf } from '../headers.ts';
import { checkSampleCount, entryCount, sampleSizes, sumOfRuns } from '../tables.ts';
import { bridgeGap } from './fragments.ts';
import type { Movie, Range } from './movie.ts';
import type { Sample, SampleList } from './sample-list.ts';
import { readSampleTable } from './samples.ts';
import type { Track } from './track.ts';

export const NORMAL_RATE = 0x10000;
/** The media time of an edit that shows nothing. */
export const EMPTY = -1;
const MAX_EDITS = 10_000;
/** Fine enough to place a fragmented track's start to one sample of sound. */
const FINE_TICKS_PER_SECOND = 48_000;

export interface Edit {
  /** In the movie's ticks. */
  duration: number;
  /** In the track's ticks. */
  mediaTime: number;
  rate: number;
}

/** A track's samples as one run that is decoded from time zero, and the edits that show them. */
export interface Timeline {
  track: Track;
  ticksPerSecond: number;
  /** Of the movie's clock, which the durations of edits go by. */
  movieTicksPerSecond: number;
  samples: SampleList;
  /** Present where each of `samples` is a piece of uncompressed sound. */
  packing: Packing | undefined;
  edits: Edit[];
}

function readEdits({ trak }: Track): Edit[] {
  const list = findBox(trak, 'edts', 'elst');
  if (!list) return [];
  const [width, read] = u8(list.fields, 0) === 1 ? [8, u64be] : [4, u32be];
  const length = entryCount(list, 4, 2 * width + 4);
  if (length > MAX_EDITS) {
    throw new Unreadable(refusalAt('too_complex', list, `is past the limit of ${MAX_EDITS} edits`));
  }
  return Array.from({ length }, (_, index) => {
    const at = 8 + index * (2 * width + 4);
    const duration = read(list.fields, at);
    const isEmpty = u8(list.fields, at + width) >= 0x80;
    return {
      // Writers that do not know the duration yet give all zeros or all ones.
      duration: duration >= 2 ** (8 * width) - 1 ? 0 : duration,
      mediaTime: isEmpty ? EMPTY : read(list.fields, at + width),
      rate: u32be(list.fields, at + 2 * width),
    };
  });
}

function ticksPerSecondOf(header: Box): number {
  const { ticksPerSecond } = clockOf(header);
  if (ticksPerSecond === 0) throw new Unreadable(malformed(header, 'gives no time scale'));
  return ticksPerSecond;
}

function isInMedia(media: readonly Range[], { offset, size }: Sample): boolean {
  const range = media[firstIndex(media.length, (index) => (media[index]?.end ?? 0) > offset)];
  return size === 0 || (range !== undefined && range.start <= offset && offset + size <= range.end);
}

function packingIn({ kind, entries: [entry], trak, appended }: Track): Packing | undefined {
  if (kind !== 'sound' || !entry) return undefined;
  const stbl = sampleTableOf(trak);
  const { samples, total } = sumOfRuns(requireBox(stbl, 'stts'));
  const isPacked = samples > 0 && samples === total && sampleSizes(stbl).commonSize > 0;
  return isPacked || appended.isPacked ? packingOf(entry) : undefined;
}

interface JoinedSamples {
  samples: SampleList;
  /** When the first is decoded. */
  start: number;
  startsInMoov: boolean;
}

/** The samples of the table, and then those of the fragments. */
function joinSamples(track: Track, packing: Packing | undefined, movie: Movie): JoinedSamples {
  const stbl = sampleTableOf(track.trak);
  const listed = readSampleTable(stbl, packing, movie.size);
  const inTable = listed.length;
  const { samples: appended, start = listed.ticks } = track.appended;
  const samples = inTable > 0 ? listed : appended;
  if (inTable > 0) {
    bridgeGap(track, listed, start - listed.ticks);
    appended.forEach((sample) => listed.push(sample));
  }
  // A recorder that crashed leaves its last fragment unfinished, and players show what is there.
  const isWhole = ({ offset, size }: Sample): boolean => offset + size <= movie.size;
  while (samples.length > inTable && !isWhole(samples.at(samples.length - 1)))
    samples.cut(samples.length - 1);
  samples.forEach((sample) => {
    if (isInMedia(movie.media, sample)) return;
    throw new Unreadable(movie.brokenTail ?? malformed(stbl, 'has samples outside the mdat box'));
  });
  return { samples, start: inTable > 0 ? 0 : start, startsInMoov: inTable > 0 };
}

function shownRange(samples: SampleList): Range {
  const range = { start: Infinity, end: 0 };
  samples.forEach(({ duration }, _, time) => {
    range.start = Math.min(range.start, time);
    range.end = Math.max(range.end, time + duration);
  });
  return range;
}

/**
 * Fragments may start at any time, and their last edit is open-ended. A sample table allows neither,
 * so the edits are restated, and what is left is the wait before the first of them.
 */
function closeEdits(timeline: Timeline, { start, startsInMoov }: JoinedSamples): number {
  const { track, samples, edits } = timeline;
  const movieTicksPerTick = timeline.movieTicksPerSecond / timeline.ticksPerSecond;
  if (edits.length === 0 && start > 0) edits.push({ duration: 0, mediaTime: 0, rate: NORMAL_RATE });
  const shown = edits.filter(({ mediaTime }) => mediaTime !== EMPTY);
  const [first] = shown;
  const last = shown.at(-1);
  if (!first || !last || samples.length === 0) return 0;

  const range = shownRange(samples);
  const isFragmented = track.appended.samples.length > 0;
  const earliest = isFragmented ? Math.max(0, range.start) : 0;
  const wait = Math.round(Math.max(0, start + earliest - first.mediaTime) * movieTicksPerTick);
  for (const edit of shown) edit.mediaTime = Math.max(earliest, edit.mediaTime - start);
  first.duration = Math.max(0, first.duration - wait);
  const isOpen = isFragmented
    ? last.duration === 0 || startsInMoov
    : first === last && last.duration === 0;
  if (isOpen)
    last.duration = Math.ceil(Math.max(0, range.end - last.mediaTime) * movieTicksPerTick);
  return wait;
}

/** A time that outgrows its field would be written as some other time. */
function checkTimesFit({ track, edits }: Timeline): void {
  const total = edits.reduce((sum, { duration, mediaTime }) => sum + duration + mediaTime, 0);
  if (total > Number.MAX_SAFE_INTEGER)
    throw new Unreadable(malformed(track.trak, 'has an impossible time'));
}

export function readTimelines(movie: Movie, tracks: readonly Track[]): Timeline[] {
  const stated = ticksPerSecondOf(requireBox(movie.moov, 'mvhd'));
  const scale = findBox(movie.moov, 'mvex') ? Math.ceil(FINE_TICKS_PER_SECOND / stated) : 1;
  const waits = new Map<Edit[], number>();
  let [count, bytes] = [0, 0];
  const timelines = tracks.map((track): Timeline => {
    const packing = packingIn(track);
    const joined = joinSamples(track, packing, movie);
    count += joined.samples.length;
    bytes += joined.samples.bytes;
    checkSampleCount(track.trak, count);
    if (bytes > movie.size)
      throw new Unreadable(malformed(sampleTableOf(track.trak), 'has samples that overlap'));
    const timeline = {
      track,
      ticksPerSecond: ticksPerSecondOf(requireBox(track.trak, 'mdia', 'mdhd')),
      movieTicksPerSecond: stated * scale,
      samples: joined.samples,
      packing,
      edits: readEdits(track).map((edit) => ({ ...edit, duration: edit.duration * scale })),
    };
    waits.set(timeline.edits, closeEdits(timeline, joined));
    return timeline;
  });

  // A piece of a live stream counts from the stream's start, or from 1970.
  const commonWait = Math.min(...waits.values());
  for (const [edits, wait] of waits) {
    if (wait === commonWait) continue;
    if (edits[0]?.mediaTime === EMPTY) edits[0].duration += wait - commonWait;
    else edits.unshift({ duration: wait - commonWait, mediaTime: EMPTY, rate: NORMAL_RATE });
  }
  timelines.forEach(checkTimesFit);
  return timelines;
}
