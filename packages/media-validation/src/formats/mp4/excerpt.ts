import type { ByteSource } from '../../byte-source.ts';
import { requireBox } from '../../containers/iso/reader.ts';
import { Unreadable } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { displaySizeOf } from './headers.ts';
import { chooseTracks } from './read/choose-tracks.ts';
import { readMovie } from './read/movie.ts';
import { SampleList } from './read/sample-list.ts';
import { readTimelines, type Timeline } from './read/timeline.ts';
import { shownKeyFrames } from './trim.ts';
import { remux } from './write/remux.ts';

const KEY_FRAMES = 6;
const OPENING = { frames: 300, bytes: 32 * 1024 * 1024 };

/** Short silent videos that are cut from a long one, to choose a poster from. */
export interface Excerpts extends Dimensions {
  /** A few key frames from all over it, which decode quickly. Undefined if none is shown. */
  keyFrames(): Promise<ByteSource | undefined>;
  /** Its first seconds. */
  opening(): Promise<ByteSource | undefined>;
}

function spreadKeyFrames(timeline: Timeline): Timeline {
  const all = shownKeyFrames(timeline);
  const step = Math.ceil(all.length / KEY_FRAMES);
  const samples = new SampleList();
  for (const index of all.filter((_, at) => at % step === 0))
    samples.push({ ...timeline.samples.at(index), delay: 0, duration: timeline.ticksPerSecond });
  return { ...timeline, samples, edits: [] };
}

function firstFrames(timeline: Timeline): Timeline {
  const samples = new SampleList();
  const most = Math.min(timeline.samples.length, OPENING.frames);
  while (samples.length < most && samples.bytes < OPENING.bytes)
    samples.push(timeline.samples.at(samples.length));
  return { ...timeline, samples };
}

const ignore = (): void => {};

function orNothing(error: unknown): undefined {
  if (error instanceof Unreadable) return undefined;
  throw error;
}

async function readExcerpts(source: ByteSource): Promise<Excerpts | undefined> {
  const movie = await readMovie(source, ignore);
  const { picture } = chooseTracks(movie);
  const [timeline] = readTimelines(movie, picture ? [picture] : []);
  if (!timeline) return undefined;
  const facts = { mvhd: requireBox(movie.moov, 'mvhd'), brand: 'other' } as const;
  const write = (excerpt: Timeline): Promise<ByteSource | undefined> =>
    remux(source, [excerpt], facts, ignore).then(({ content }) => content, orNothing);
  return {
    ...displaySizeOf(timeline.track.trak),
    keyFrames: () => write(spreadKeyFrames(timeline)),
    opening: () => write(firstFrames(timeline)),
  };
}

/** Undefined for a file that has no picture, or cannot be read. It rejects only if the source does. */
export const excerptsOf = (source: ByteSource): Promise<Excerpts | undefined> =>
  readExcerpts(source).catch(orNothing);
