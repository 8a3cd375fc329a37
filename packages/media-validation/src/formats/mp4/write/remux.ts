import { concatenate, readingAhead, type ByteSource } from '../../../byte-source.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import { malformed, refusalAt, Unreadable } from '../../../refusal.ts';
import type { Obstacle } from '../job.ts';
import type { Timeline } from '../read/timeline.ts';
import { unitCodecOf } from '../read/track.ts';
import { foreignPictureStream } from '../streams/foreign.ts';
import { soundStream } from '../streams/sound.ts';
import type { Stream, StreamContext } from '../streams/stream.ts';
import { UnitStream } from '../streams/units.ts';
import { writeHeader, type MovieFacts } from './header.ts';
import { MediaData } from './media-data.ts';

const WINDOW_BYTES = 1024 * 1024;

interface Cursor {
  timeline: Timeline;
  stream: Stream;
  next: number;
  /** Where the next sample lies. */
  offset: number;
}

function streamOf(timeline: Timeline, context: StreamContext): Stream {
  const { kind, entries, trak } = timeline.track;
  if (kind === 'sound') return soundStream(timeline, context);
  const [codec, ...others] = new Set(entries.map(unitCodecOf));
  if (others.length > 0)
    throw new Unreadable(refusalAt('unsupported_codec', trak, 'changes its codec midway'));
  return codec ? new UnitStream(timeline, codec, context) : foreignPictureStream(timeline, context);
}

/** A sample of no bytes may give any offset, so it goes at once. */
function offsetOf({ samples }: Timeline, index: number): number {
  if (index >= samples.length) return Infinity;
  const { size, offset } = samples.at(index);
  return size === 0 ? -1 : offset;
}

/** Takes the samples in the order of the file, and points them to their place in the output. */
async function moveSamples(cursors: readonly Cursor[], output: MediaData): Promise<void> {
  for (;;) {
    const cursor = cursors.reduce((first, other) => (other.offset < first.offset ? other : first));
    if (cursor.offset === Infinity) return;
    const { samples } = cursor.timeline;
    const sample = samples.at(cursor.next);
    const offset = output.size;
    if (sample.size > 0) sample.description = await cursor.stream.add(sample);
    sample.offset = offset;
    sample.size = output.size - offset;
    samples.set(cursor.next, sample);
    cursor.next += 1;
    cursor.offset = offsetOf(cursor.timeline, cursor.next);
  }
}

/**
 * Writes a fast-start file of these tracks. It reads the samples
 * once, and uses their lists up. The result holds its header, and reads the rest from `source` again.
 */
export async function remux(
  source: ByteSource,
  timelines: readonly Timeline[],
  facts: MovieFacts,
  note: NoteRemoval,
): Promise<{ content: ByteSource; obstacle: Obstacle | undefined }> {
  const count = timelines.reduce((sum, { samples }) => sum + samples.length, 0);
  const output = new MediaData(source, count);
  const context = { source: readingAhead(source, WINDOW_BYTES), output, note };
  const cursors = timelines.map((timeline) => ({
    timeline,
    stream: streamOf(timeline, context),
    next: 0,
    offset: offsetOf(timeline, 0),
  }));
  await moveSamples(cursors, output);

  const tracks = cursors.map(({ timeline, stream }) => ({ ...timeline, entries: stream.entries }));
  const empty = tracks.find(({ samples }) => samples.bytes === 0);
  if (empty) throw new Unreadable(malformed(empty.track.trak, 'has no frames'));
  return {
    content: concatenate([...writeHeader(facts, tracks, output.size), output]),
    obstacle: cursors[0]?.stream.obstacle,
  };
}
