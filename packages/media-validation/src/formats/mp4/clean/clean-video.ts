import type { ByteSource } from '../../../byte-source.ts';
import { sizeRefusal } from '../../../limits.ts';
import { afterCleaning, Unreadable } from '../../../refusal.ts';
import { validateMp4 } from '../policy.ts';
import { MP4 } from '../../../sniff/brands.ts';
import type { AcceptedVideo } from '../../../verdict.ts';
import { originalSizeRefusal, type OriginalOptions } from '../../../clean/originals.ts';
import type { Cleaned, NeedsCodec, NotCleanable } from '../../../clean/outcome.ts';
import { inTellingOrder, type NoteRemoval, type Removed } from '../../../clean/removed.ts';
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

function needsCodec(plan: Omit<VideoJob, 'removed'>, found: Set<Removed>): NeedsCodec<VideoJob> {
  const removed = inTellingOrder(found);
  return { status: 'needs_codec', job: { ...plan, removed }, removed, refusal: needsFfmpeg(plan) };
}

async function clean(source: ByteSource, options: OriginalOptions): Promise<Outcome> {
  const checkSize = (size: number): void => {
    const tooLarge = sizeRefusal('video', size, options);
    if (tooLarge) throw new Unreadable(tooLarge);
  };
  const overAllowance = originalSizeRefusal(MP4.mimeType, source.size, options);
  if (overAllowance) throw new Unreadable(overAllowance);
  const found = new Set<Removed>();
  const note: NoteRemoval = (kind) => found.add(kind);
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
  return { status: 'cleaned', content, file: verdict.file, removed: inTellingOrder(found) };
}

/**
 * Remuxes an MP4, MOV or 3GP file into fast-start MP4 with nothing but its picture and sound. The
 * result reads from `source`, which must stay open and unchanged. It rejects only if the source does.
 */
export async function cleanVideo(
  source: ByteSource,
  options: OriginalOptions = {},
): Promise<Outcome> {
  try {
    return await clean(source, options);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: afterCleaning(error.refusal) };
  }
}
