import type { ByteSource } from '../../byte-source.ts';
import { sizeRefusal, type ValidationOptions } from '../../limits.ts';
import { afterCleaning, Unreadable } from '../../refusal.ts';
import { validateMp4 } from '../../mp4/policy.ts';
import type { AcceptedVideo } from '../../verdict.ts';
import type { Cleaned, NeedsCodec, NotCleanable } from '../outcome.ts';
import { inTellingOrder, type NoteRemoval, type Removed } from '../removed.ts';
import { needsFfmpeg, planJob, type VideoJob } from './job.ts';
import { chooseTracks } from './read/choose-tracks.ts';
import { readMovie, type Movie } from './read/movie.ts';
import { readTimelines, type Timelines } from './read/timeline.ts';
import { remux } from './remux.ts';
import { surveyMovie } from './survey/survey.ts';

type Outcome = Cleaned<AcceptedVideo> | NeedsCodec<VideoJob> | NotCleanable;

/** Where tracks are dropped, their samples account for what is left over. */
function hasUnreferencedData({ media, tracks }: Movie, { video, sound }: Timelines): boolean {
  const kept = sound ? [video, sound] : [video];
  const referenced = kept
    .flatMap(({ samples }) => samples)
    .reduce((sum, { size }) => sum + size, 0);
  const held = media.reduce((sum, { start, end }) => sum + end - start, 0);
  return tracks.length === kept.length && held > referenced;
}

function needsCodec(plan: Omit<VideoJob, 'removed'>, found: Set<Removed>): NeedsCodec<VideoJob> {
  const removed = inTellingOrder(found);
  return { status: 'needs_codec', job: { ...plan, removed }, removed, refusal: needsFfmpeg(plan) };
}

async function clean(source: ByteSource, options: ValidationOptions): Promise<Outcome> {
  const checkSize = ({ size }: ByteSource): void => {
    const tooLarge = sizeRefusal('video', size, options);
    if (tooLarge) throw new Unreadable(tooLarge);
  };
  checkSize(source);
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

  if (hasUnreferencedData(movie, timelines)) note('other');
  const { content, obstacle } = await remux(source, movie, timelines, note);
  const latePlan = planJob(tracks, timelines, obstacle);
  if (latePlan) return needsCodec(latePlan, found);

  checkSize(content);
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
  options: ValidationOptions = {},
): Promise<Outcome> {
  try {
    return await clean(source, options);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: afterCleaning(error.refusal) };
  }
}
