import { u32be, u64be, u8 } from '../../../../bytes.ts';
import { lengthRefusal } from '../../limits.ts';
import { findBox, requireBox, type Box } from '../../reader.ts';
import { entryCount } from '../../samples.ts';
import { clockOf, mediaClockOf, sampleTableOf } from '../../tracks.ts';
import { malformed, refusalAt, Unreadable } from '../../../../refusal.ts';
import { lastAtMost } from '../search.ts';
import type { ChosenTracks } from './choose-tracks.ts';
import type { Movie, Range } from './movie.ts';
import { readSampleTable, totalDuration, type Sample } from './samples.ts';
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
  samples: Sample[];
  edits: Edit[];
}

export function readEdits({ trak }: Track): Edit[] {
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

export function checkLength({ trak, handler }: Track, ticks: number): void {
  const header = requireBox(trak, 'mdia', 'mdhd');
  const tooLong = lengthRefusal(header, ticks / ticksPerSecondOf(header), handler === 'vide');
  if (tooLong) throw new Unreadable(tooLong);
}

function isInMedia(media: readonly Range[], { offset, size }: Sample): boolean {
  const range = media[lastAtMost(media.length, (index) => media[index]?.start ?? 0, offset)];
  return size === 0 || (range !== undefined && range.start <= offset && offset + size <= range.end);
}

/** A gap between fragments goes to the sample before it, so that no later sample moves. */
function joinSamples(
  track: Track,
  movie: Movie,
  fileSize: number,
): { samples: Sample[]; start: number } {
  const stbl = sampleTableOf(track.trak);
  const samples = readSampleTable(stbl, fileSize);
  const inTable = samples.length;
  const start = inTable === 0 ? (track.fragments[0]?.decodeTime ?? 0) : 0;
  let time = start + totalDuration(samples);
  for (const { decodeTime = time, samples: added } of track.fragments) {
    const last = samples.at(-1);
    if (last && last.duration + decodeTime - time > 0) {
      last.duration += decodeTime - time;
      time = decodeTime;
    }
    for (const sample of added) samples.push(sample);
    time += totalDuration(added);
  }
  // A recorder that crashed leaves its last fragment unfinished, and players show what is there.
  const whole = samples.findLastIndex(({ offset, size }) => offset + size <= fileSize) + 1;
  samples.length = Math.max(whole, inTable);
  if (!samples.every((sample) => isInMedia(movie.media, sample))) {
    throw new Unreadable(movie.brokenTail ?? malformed(stbl, 'has samples outside the mdat box'));
  }
  if (samples.reduce((sum, { size }) => sum + size, 0) > fileSize) {
    throw new Unreadable(malformed(stbl, 'has samples that overlap'));
  }
  return { samples, start };
}

function shownRange(samples: readonly Sample[]): Range & { lastStart: number } {
  const range = { start: Infinity, lastStart: 0, end: 0 };
  let time = 0;
  for (const { duration, compositionOffset } of samples) {
    range.start = Math.min(range.start, time + compositionOffset);
    range.lastStart = Math.max(range.lastStart, time + compositionOffset);
    range.end = Math.max(range.end, time + compositionOffset + duration);
    time += duration;
  }
  return range;
}

/**
 * Fragments may start at any time, and their last edit is open-ended. A sample table allows neither,
 * so the edits are restated, and what is left is the wait before the first of them.
 */
function closeEdits(timeline: Timeline, start: number, movieTicksPerTick: number): number {
  const { track, samples, edits } = timeline;
  if (edits.length === 0 && start > 0) edits.push({ duration: 0, mediaTime: 0, rate: NORMAL_RATE });
  const shown = edits.filter(({ mediaTime }) => mediaTime !== EMPTY);
  const [first] = shown;
  const last = shown.at(-1);
  if (!first || !last || samples.length === 0) return 0;

  const range = shownRange(samples);
  const isFragmented = track.fragments.length > 0;
  const startsInMoov = samples[0] !== track.fragments[0]?.samples[0];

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
function checkTimesFit({ track, samples, edits }: Timeline): void {
  const total = edits.reduce((sum, { duration, mediaTime }) => sum + duration + mediaTime, 0);
  if (total > Number.MAX_SAFE_INTEGER || samples.some(({ duration }) => duration >= 2 ** 32))
    throw new Unreadable(malformed(track.trak, 'has an impossible time'));
}

export interface Timelines {
  /** The movie's. */
  ticksPerSecond: number;
  video: Timeline;
  /** Absent also where the sound needs a codec. */
  sound: Timeline | undefined;
}

/** Whether the last edit stops before the last frame begins, as after a trim that kept the data. */
export function hidesLastFrames({ video, ticksPerSecond }: Timelines): boolean {
  const last = video.edits.findLast(({ mediaTime }) => mediaTime !== EMPTY);
  if (!last) return false;
  const end = last.mediaTime + (last.duration * video.ticksPerSecond) / ticksPerSecond;
  return end <= shownRange(video.samples).lastStart;
}

export function readTimelines(movie: Movie, tracks: ChosenTracks, fileSize: number): Timelines {
  const stated = ticksPerSecondOf(requireBox(movie.moov, 'mvhd'));
  const scale = findBox(movie.moov, 'mvex') ? Math.ceil(FINE_TICKS_PER_SECOND / stated) : 1;
  const waits = new Map<Edit[], number>();
  function read(track: Track): Timeline {
    const { samples, start } = joinSamples(track, movie, fileSize);
    checkLength(track, totalDuration(samples));
    const { ticksPerSecond } = mediaClockOf(track.trak);
    const edits = readEdits(track).map((edit) => ({ ...edit, duration: edit.duration * scale }));
    const timeline = { track, ticksPerSecond, samples, edits };
    waits.set(edits, closeEdits(timeline, start, (stated * scale) / ticksPerSecond));
    return timeline;
  }
  const video = read(tracks.video);
  const sound = tracks.sound?.isFramed ? read(tracks.sound) : undefined;

  // A piece of a live stream counts from the stream's start, or from 1970.
  const commonWait = Math.min(...waits.values());
  for (const [edits, wait] of waits) {
    if (wait === commonWait) continue;
    if (edits[0]?.mediaTime === EMPTY) edits[0].duration += wait - commonWait;
    else edits.unshift({ duration: wait - commonWait, mediaTime: EMPTY, rate: NORMAL_RATE });
  }
  checkTimesFit(video);
  if (sound) checkTimesFit(sound);
  return { ticksPerSecond: stated * scale, video, sound };
}
