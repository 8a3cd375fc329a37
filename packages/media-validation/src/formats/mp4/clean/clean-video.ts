import type { ByteSource } from '../../../byte-source.ts';
import { sizeRefusal } from '../../../limits.ts';
import { Unreadable } from '../../../refusal.ts';
import { validateMp4 } from '../policy.ts';
import type { AcceptedVideo } from '../../../verdict.ts';
import { policyOf } from '../../../policies.ts';
import type {
  Cleaned,
  Cleaner,
  CleanOptions,
  NeedsCodec,
  NotCleanable,
} from '../../../clean/result.ts';
import { Removals } from '../../../clean/removed.ts';
import { needsFfmpeg, planJob, type VideoJob } from './job.ts';
import { chooseTracks } from './read/choose-tracks.ts';
import { readMovie, type Movie } from './read/movie.ts';
import { readTimelines, type Timelines } from './read/timeline.ts';
import { remux } from './remux.ts';
import { surveyMovie } from './survey/survey.ts';

type Outcome = Cleaned<AcceptedVideo> | NeedsCodec<VideoJob> | NotCleanable;

const sampleBytes = ({ video, sound }: Timelines): number =>
  [...video.samples, ...(sound?.samples ?? [])].reduce((sum, { size }) => sum + size, 0);

/** Where tracks are dropped, their samples account for what is left over. */
function hasUnreferencedData({ media, tracks }: Movie, timelines: Timelines): boolean {
  const held = media.reduce((sum, { start, end }) => sum + end - start, 0);
  return tracks.length === (timelines.sound ? 2 : 1) && held > sampleBytes(timelines);
}

function needsCodec(plan: Omit<VideoJob, 'removed'>, found: Removals): NeedsCodec<VideoJob> {
  const disclosure = found.disclosure();
  const { removed } = disclosure;
  return {
    status: 'needs_codec',
    job: { ...plan, removed },
    ...disclosure,
    refusal: needsFfmpeg(plan),
  };
}

async function clean(source: ByteSource, options: CleanOptions): Promise<Outcome> {
  const checkSize = (size: number): void => {
    const tooLarge = sizeRefusal('video', size, policyOf(options).maxBytes.video);
    if (tooLarge) throw new Unreadable(tooLarge);
  };
  const found = new Removals();
  const { note } = found;
  const movie = await readMovie(source, note);
  const tracks = chooseTracks(movie);
  const timelines = readTimelines(movie, tracks, source.size);
  await surveyMovie(
    source,
    movie,
    tracks.sound ? [tracks.video, tracks.sound] : [tracks.video],
    note,
  );
  const plan = planJob(tracks, timelines);
  if (plan) return needsCodec(plan, found);

  checkSize(sampleBytes(timelines));
  if (hasUnreferencedData(movie, timelines)) note('other');
  const { content, obstacle } = await remux(source, movie, timelines, note);
  const latePlan = planJob(tracks, timelines, obstacle);
  if (latePlan) return needsCodec(latePlan, found);

  checkSize(content.size);
  const verdict = await validateMp4(content);
  if (!verdict.ok) throw new Unreadable(verdict.refusals[0]);
  return { status: 'cleaned', content, file: verdict.file, ...found.disclosure() };
}

/**
 * Remuxes an MP4, MOV or 3GP file into fast-start MP4 with nothing but its picture and sound. The
 * result reads from `source`, which must stay open and unchanged. It rejects only if the source does.
 */
export async function cleanVideo(source: ByteSource, options: CleanOptions = {}): Promise<Outcome> {
  try {
    return await clean(source, options);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: error.refusal };
  }
}

export const cleanMovie: Cleaner = async (source, context) => {
  const result = await cleanVideo(source, context);
  return result.status === 'needs_codec'
    ? { ...result, job: { kind: 'video', container: context.type, job: result.job } }
    : result;
};
