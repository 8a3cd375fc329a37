// A trim that does not re-encode often leaves the cut frames in the file, and an edit list skips them.

import { firstIndex } from '../../byte-source.ts';
import { SampleList } from './read/sample-list.ts';
import type { Range } from './read/movie.ts';
import { EMPTY, NORMAL_RATE, type Edit, type Timeline } from './read/timeline.ts';

/** Enough for the silence that AAC encoders put first, and for any decoder to settle. */
const SOUND_LEAD_SECS = 0.15;
/** A frame that starts before an edit counts as shown if it stays this long into it. */
const NOTICEABLE_SECS = 0.1;

const DROPPED = 0;
/** Not shown, but a shown frame cannot be decoded without it. */
const NEEDED = 1;
const SHOWN = 2;

export interface Trimmed extends Timeline {
  /** Whether more was dropped than the odd frame that recorders leave at the end. */
  isCut: boolean;
  /** How long the frames last that stay although they are not shown. */
  hiddenSecs: number;
  /** Whether one of those comes after a shown frame. */
  hidesLaterFrames: boolean;
}

const isShowing = ({ mediaTime }: Edit): boolean => mediaTime !== EMPTY;

/** The times of the track that its edits show, in order and without overlaps. */
function shownRanges({ edits, ticksPerSecond, movieTicksPerSecond }: Timeline): Range[] {
  const ranges: Range[] = [];
  for (const edit of edits.filter(isShowing).sort((a, b) => a.mediaTime - b.mediaTime)) {
    const ticks = (edit.duration * ticksPerSecond * edit.rate) / movieTicksPerSecond / NORMAL_RATE;
    const last = ranges.at(-1);
    if (last && edit.mediaTime <= last.end) last.end = Math.max(last.end, edit.mediaTime + ticks);
    else ranges.push({ start: edit.mediaTime, end: edit.mediaTime + ticks });
  }
  return ranges;
}

/** The index of the last range that starts at or before `time`, or -1. */
const rangeAt = (ranges: readonly Range[], time: number): number =>
  firstIndex(ranges.length, (at) => (ranges[at]?.start ?? 0) > time) - 1;

function markShownSound({ samples, ticksPerSecond }: Timeline, ranges: Range[]): Uint8Array {
  const marks = new Uint8Array(samples.length);
  samples.forEach(({ duration }, index, time) => {
    const lead = Math.max(SOUND_LEAD_SECS * ticksPerSecond, 2 * duration);
    const range = ranges[rangeAt(ranges, time + duration + lead)];
    if (range && time < range.end + duration) marks[index] = SHOWN;
  });
  return marks;
}

function markShownFrames({ samples, ticksPerSecond }: Timeline, ranges: Range[]): Uint8Array {
  const marks = new Uint8Array(samples.length);
  const openings = ranges.map(({ start }) => ({
    start,
    firstTime: Infinity,
    before: { index: -1, time: -Infinity },
  }));
  samples.forEach((_, index, time) => {
    const at = rangeAt(ranges, time);
    const [own, next] = [openings[at], openings[at + 1]];
    if (time < (ranges[at]?.end ?? -Infinity)) marks[index] = SHOWN;
    if (own && (marks[index] === SHOWN || time === own.start)) {
      marks[index] = SHOWN;
      own.firstTime = Math.min(own.firstTime, time);
    }
    if (next && time > next.before.time) next.before = { index, time };
  });
  for (const { start, firstTime, before } of openings)
    if (firstTime - start > NOTICEABLE_SECS * ticksPerSecond) marks[before.index] = SHOWN;
  return marks;
}

/** A frame is decoded from the last key frame that comes before it in both orders. */
function markNeeded(samples: SampleList, marks: Uint8Array): void {
  let earliestWaiting = Infinity;
  for (let index = samples.length - 1, decodeTime = samples.ticks; index >= 0; index -= 1) {
    const { duration, delay, isSync } = samples.at(index);
    decodeTime -= duration;
    if (marks[index] === SHOWN) earliestWaiting = Math.min(earliestWaiting, decodeTime + delay);
    else if (earliestWaiting < Infinity) marks[index] = NEEDED;
    if (isSync && decodeTime + delay <= earliestWaiting) earliestWaiting = Infinity;
  }
}

/** Kept samples that follow each other, and the times at which they were shown. */
interface Run extends Range {
  first: number;
  last: number;
  decodeTime: number;
  /** How much earlier they now come. */
  shift: number;
}

function keptRuns(samples: SampleList, marks: Uint8Array): Run[] {
  const runs: Run[] = [];
  samples.forEach(({ duration, delay }, index, time) => {
    if (marks[index] === DROPPED) return;
    let run = runs.at(-1);
    if (run?.last !== index - 1) {
      run = {
        first: index,
        last: index,
        decodeTime: time - delay,
        start: time,
        end: time,
        shift: 0,
      };
      runs.push(run);
    }
    run.last = index;
    run.start = Math.min(run.start, time);
    run.end = Math.max(run.end, time + duration);
  });
  return runs;
}

/** Moves every frame and every edit by `ticks` on the track's clock, which changes nothing that is seen. */
function shownLater(timeline: Timeline, ticks: number, moved = (time: number) => time): Timeline {
  const { samples } = timeline;
  if (ticks > 0)
    samples.forEach((sample, at) => samples.set(at, { ...sample, delay: sample.delay + ticks }));
  const edits = timeline.edits.map((edit) =>
    isShowing(edit) ? { ...edit, mediaTime: moved(edit.mediaTime) + ticks } : edit,
  );
  return { ...timeline, edits };
}

/** Closes the gaps, and moves each edit along with the frames that it shows. */
function withoutDropped(timeline: Timeline, marks: Uint8Array): Timeline {
  const samples = new SampleList();
  const runs = keptRuns(timeline.samples, marks);
  let lastEnd = -Infinity;
  for (const run of runs) {
    // A hidden frame at the end of one run must not fall among the shown ones of the next.
    const overlap = lastEnd - (run.start - run.decodeTime + samples.ticks);
    if (overlap > 0) samples.lengthenLast(overlap);
    run.shift = run.decodeTime - samples.ticks;
    lastEnd = run.end - run.shift;
    for (let index = run.first; index <= run.last; index += 1)
      samples.push(timeline.samples.at(index));
  }

  const moved = (time: number): number => {
    const at = rangeAt(runs, time);
    const run = time < (runs[at]?.end ?? -Infinity) ? runs[at] : (runs[at + 1] ?? runs[at]);
    return time - (run?.shift ?? 0);
  };
  const lateness = timeline.edits
    .filter(isShowing)
    .reduce((most, { mediaTime }) => Math.max(most, -moved(mediaTime)), 0);
  // An edit cannot start before zero.
  return shownLater({ ...timeline, samples }, lateness, moved);
}

function markSamples(timeline: Timeline): Uint8Array {
  const ranges = shownRanges(timeline);
  // Players show all of a track whose edits show none of it.
  if (ranges.length === 0) return new Uint8Array(timeline.samples.length).fill(SHOWN);
  const markShown = timeline.track.kind === 'sound' ? markShownSound : markShownFrames;
  const marks = markShown(timeline, ranges);
  markNeeded(timeline.samples, marks);
  return marks;
}

/** The key frames that are shown, by their index. */
export function shownKeyFrames(timeline: Timeline): number[] {
  const marks = markSamples(timeline);
  const found: number[] = [];
  timeline.samples.forEach(({ isSync }, index) => {
    if (isSync && marks[index] === SHOWN) found.push(index);
  });
  return found;
}

/** Drops every sample that is neither shown nor needed to decode one that is. */
export function trim(original: Timeline): Trimmed {
  const firstMarks = markSamples(original);
  const drops = firstMarks.includes(DROPPED);
  const timeline = drops ? withoutDropped(original, firstMarks) : original;
  const isCut =
    original.samples.ticks - timeline.samples.ticks > NOTICEABLE_SECS * timeline.ticksPerSecond;
  const marks = drops ? markSamples(timeline) : firstMarks;
  let [hiddenTicks, firstShown, lastHidden, leastDelay] = [0, Infinity, -Infinity, 0];
  timeline.samples.forEach(({ duration, delay }, index, time) => {
    leastDelay = Math.min(leastDelay, delay);
    if (marks[index] === SHOWN) {
      firstShown = Math.min(firstShown, time);
    } else {
      hiddenTicks += duration;
      lastHidden = Math.max(lastHidden, time);
    }
  });
  return {
    // Where an edit hides frames and delays are negative, ffmpeg gives the first shown ones negative times.
    ...shownLater(timeline, hiddenTicks > 0 ? -leastDelay : 0),
    isCut,
    hiddenSecs: hiddenTicks / timeline.ticksPerSecond,
    hidesLaterFrames: lastHidden > firstShown,
  };
}
