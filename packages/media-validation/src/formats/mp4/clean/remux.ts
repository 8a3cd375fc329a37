import type { ByteSource } from '../../../byte-source.ts';
import { malformed, Unreadable } from '../../../refusal.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import type { Obstacle } from './job.ts';
import type { Movie } from './read/movie.ts';
import { readingAhead } from './read/read-ahead.ts';
import type { Timeline, Timelines } from './read/timeline.ts';
import { aacStream } from './streams/aac.ts';
import { H264Stream } from './streams/h264.ts';
import type { Stream } from './streams/stream.ts';
import { writeHeader } from './write/header.ts';
import { MediaData } from './write/media-data.ts';

const WINDOW_BYTES = 1024 * 1024;

interface Cursor {
  timeline: Timeline;
  stream: Stream;
  next: number;
}

/** A sample of no bytes may give any offset, so it goes at once. */
function nextOffset({ timeline, next }: Cursor): number {
  const sample = timeline.samples[next];
  return sample ? (sample.size === 0 ? -1 : sample.offset) : Infinity;
}

/** Takes the samples in the order of the file, and points them to their place in the output. */
async function moveSamples(
  first: Cursor,
  second: Cursor | undefined,
  output: MediaData,
): Promise<void> {
  for (;;) {
    const cursor = second && nextOffset(second) < nextOffset(first) ? second : first;
    const sample = cursor.timeline.samples[cursor.next];
    if (!sample) return;
    cursor.next += 1;
    const offset = output.size;
    if (sample.size > 0) sample.description = await cursor.stream.add(sample);
    sample.offset = offset;
    sample.size = output.size - offset;
  }
}

/** Reads the samples once. The result holds its header, and reads the rest from `source` again. */
export async function remux(
  source: ByteSource,
  { moov }: Movie,
  { ticksPerSecond, video, sound }: Timelines,
  note: NoteRemoval,
): Promise<{ content: ByteSource; obstacle: Obstacle | undefined }> {
  const output = new MediaData(source);
  const context = { source: readingAhead(source, WINDOW_BYTES), output, note };
  const picture = { timeline: video, stream: new H264Stream(video.track, context), next: 0 };
  const audio = sound && { timeline: sound, stream: aacStream(sound.track, context), next: 0 };
  await moveSamples(picture, audio, output);

  const hasData = ({ samples }: Timeline): boolean => samples.some(({ size }) => size > 0);
  if (!hasData(video)) throw new Unreadable(malformed(video.track.trak, 'has no frames'));
  const tracks = (audio && hasData(audio.timeline) ? [picture, audio] : [picture]).map(
    ({ timeline, stream }) => ({ ...timeline, entries: stream.entries }),
  );
  return {
    content: output.after(writeHeader(moov, ticksPerSecond, tracks, output.size)),
    obstacle: picture.stream.obstacle,
  };
}
