import { readingAhead, type ByteSource } from '../../byte-source.ts';
import { Removals, type NoteRemoval } from '../../clean/removed.ts';
import type { CleanContext, Cleaned, NeedsCodec } from '../../clean/result.ts';
import { QUICKTIME } from '../../containers/iso/brands.ts';
import { requireBox } from '../../containers/iso/reader.ts';
import { sizeRefusal } from '../../limits.ts';
import type { Policy } from '../../policy.ts';
import { malformed, refusal, throwRefusal, Unreadable } from '../../refusal.ts';
import { needsFfmpeg, type ConversionJob } from '../converted/job.ts';
import { HEVC } from './codecs/hevc.ts';
import {
  changesSpeed,
  hiddenObstacle,
  isHevc,
  pictureObstacle,
  planJob,
  soundObstacle,
  type Obstacle,
  type TrimmedTracks,
} from './job.ts';
import { lengthRefusal, soundOnlyRefusal } from './limits.ts';
import { chooseTracks } from './read/choose-tracks.ts';
import { readMovie, type Movie } from './read/movie.ts';
import { readTimelines } from './read/timeline.ts';
import { withAmrFramesApart } from './streams/sound.ts';
import { findGapless } from './survey/tags.ts';
import { surveyMovie } from './survey/survey.ts';
import { trim, type Trimmed } from './trim.ts';
import { validateMp4, type AcceptedMovie } from './validate.ts';
import type { MovieFacts } from './write/header.ts';
import { remux } from './write/remux.ts';

const AMR_WINDOW_BYTES = 64 * 1024;

const inOrder = ({ picture, alpha, sounds }: TrimmedTracks): Trimmed[] =>
  [picture ?? [], alpha ?? [], sounds].flat();

/** What a player shows and plays, without the samples that it skips. */
async function readShownTracks(
  source: ByteSource,
  movie: Movie,
  note: NoteRemoval,
): Promise<TrimmedTracks> {
  const { picture, alpha, sounds } = chooseTracks(movie);
  const timelines = readTimelines(movie, [picture ?? [], alpha ?? [], sounds].flat());
  const held = movie.media.reduce((sum, { start, end }) => sum + end - start, 0);
  const used = timelines.reduce((sum, { samples }) => sum + samples.bytes, 0);
  // Where tracks are dropped, their samples account for what is left over.
  if (movie.tracks.length === timelines.length && held > used) note('other');

  const trimmed: Trimmed[] = [];
  for (const timeline of timelines)
    trimmed.push(trim(await withAmrFramesApart(timeline, readingAhead(source, AMR_WINDOW_BYTES))));
  if (trimmed.some(({ isCut }) => isCut)) note('hidden_content');
  const tracks = {
    picture: trimmed.find(({ track }) => track === picture),
    alpha: trimmed.find(({ track }) => track === alpha),
    sounds: trimmed.filter(({ track, samples }) => track.kind === 'sound' && samples.bytes > 0),
  };
  if (inOrder(tracks).length === 0) throw new Unreadable(malformed(movie.moov, 'has no frames'));
  return tracks;
}

function checkLengths(tracks: TrimmedTracks, policy: Policy): void {
  if (!tracks.picture) return throwRefusal(soundOnlyRefusal(policy));
  for (const { track, samples, ticksPerSecond } of inOrder(tracks)) {
    const length = { seconds: samples.ticks / ticksPerSecond, isPicture: track.kind === 'picture' };
    throwRefusal(lengthRefusal(requireBox(track.trak, 'mdia', 'mdhd'), length, policy));
  }
}

/** Decoders read the sample entries of QuickTime's own codecs by its rules only under its brand. */
function brandOf(
  tracks: TrimmedTracks,
  isForeign: boolean,
  context: CleanContext,
): MovieFacts['brand'] {
  const keepsFormat = isForeign || context.depth > 0;
  if (keepsFormat && context.type.mimeType === QUICKTIME.mimeType) return 'quicktime';
  if (isForeign || isHevc(tracks)) return 'other';
  return tracks.picture ? 'video' : 'audio';
}

/** HEVC may shrink when it is converted. H.264 is never encoded again just for that. */
function sizeObstacle(tracks: TrimmedTracks, { maxBytes }: Policy): Obstacle | undefined {
  const kind = tracks.picture ? 'video' : 'audio';
  const bytes = inOrder(tracks).reduce((sum, { samples }) => sum + samples.bytes, 0);
  const tooLarge = sizeRefusal(kind, bytes, maxBytes[kind]);
  if (!isHevc(tracks)) throwRefusal(tooLarge);
  return tooLarge && { code: tooLarge.code, problem: 'The video is over the size limit' };
}

async function accepted(content: ByteSource, policy: Policy): Promise<AcceptedMovie> {
  const verdict = await validateMp4(content, { policy });
  if (!verdict.ok) throw new Unreadable(verdict.refusals[0]);
  return verdict.file;
}

/**
 * Remuxes an MP4, M4A, MOV or 3GP file with nothing but the picture and sound that it shows. The
 * result reads from `source`, which must stay open and unchanged.
 */
export async function cleanMovie(
  source: ByteSource,
  context: CleanContext,
): Promise<Cleaned<AcceptedMovie> | NeedsCodec<ConversionJob>> {
  const { policy, depth, keepsCodec = true } = context;
  const removals = new Removals();
  const { note } = removals;
  const movie = await readMovie(source, note);
  const tracks = await readShownTracks(source, movie, note);
  const timelines = inOrder(tracks);
  checkLengths(tracks, policy);
  const gapless = tracks.picture ? undefined : findGapless(movie.moov);
  const kept = { tracks: timelines.map(({ track }) => track), keepsGapless: gapless !== undefined };
  await surveyMovie(source, movie, kept, note);

  const [inPicture, inSound] = [pictureObstacle(tracks, policy), soundObstacle(tracks)];
  const early = inPicture ?? inSound ?? sizeObstacle(tracks, policy);
  const brand = brandOf(tracks, early !== undefined, context);
  const facts = { mvhd: requireBox(movie.moov, 'mvhd'), brand, gapless };
  const { content, obstacle: inFrames } = await remux(source, timelines, facts, note);
  const obstacle = early ?? inFrames;
  const file = obstacle ? undefined : await accepted(content, policy);
  const canConvert = !timelines.some(changesSpeed);
  if (file && (keepsCodec || !isHevc(tracks) || !canConvert))
    return { status: 'cleaned', content, file, ...removals.disclosure() };

  if (!canConvert && depth === 0) {
    const problem = 'The video needs converting, which would lose its changes of speed';
    throw new Unreadable(refusal('unsupported_codec', problem));
  }
  const hidden = hiddenObstacle(tracks);
  if (hidden) note('hidden_content');
  // Inside another file nothing is converted afterwards, so what is stripped there must be final.
  const isFinal = !hidden && tracks.picture?.track.handler !== 'pict';
  const reason = hidden ??
    obstacle ?? { code: 'unsupported_codec', problem: `The video is ${HEVC.name}` };
  const plan = planJob(tracks, !inPicture && !inFrames);
  return {
    status: 'needs_codec',
    job: { kind: 'video', container: context.type, movie: plan, storableAs: file },
    ...((depth === 0 || isFinal) && { stripped: content }),
    ...removals.disclosure(),
    refusal: needsFfmpeg(reason),
  };
}
