import { isOver4k, type MovieJob, type TrackJob } from '@buzz/media-validation/codec';
import { unconvertible, undecodable } from './failures.ts';
import { CODECS, LOSSLESS_SOUND } from './formats.ts';
import { isCoverArt, pictureOf, type Picture, type Probe, type Stream } from './probe.ts';

/** 8K, with room for the padding of cinema formats. */
export const MAX_FRAME_PIXELS = 8192 * 4608;

/** The others do not say when frames are shown, so copied ones could play in the wrong order. */
const TIMES_ITS_FRAMES = new Set(['matroska', 'mpegts', 'flv']);

export interface Step {
  stream: Stream;
  action: TrackJob['action'];
}

export interface VideoStep extends Step {
  picture: Picture;
  /** The stream that holds the picture's transparency. */
  alpha: Stream | undefined;
}

export interface Plan {
  video: VideoStep | undefined;
  /** They are mixed into one. */
  sounds: Step[];
}

export const stepsOf = ({ video, sounds }: Plan): Step[] => (video ? [video, ...sounds] : sounds);

export const nameOf = ({ stream }: Step): string => CODECS.get(stream.codec)?.name ?? stream.codec;

/** Sound alone that has lost nothing so far becomes FLAC, so that it still loses nothing. */
export const becomesFlac = ({ video, sounds: [sound, ...others] }: Plan): boolean =>
  !video && others.length === 0 && LOSSLESS_SOUND.test(sound?.stream.codec ?? '');

/** ffmpeg cannot decode the pauses in AMR, which are most of a quiet recording. */
export const hasAmr = ({ sounds }: Plan): boolean =>
  sounds.some(({ stream }) => stream.codec.startsWith('amr_'));

function checkListed(stream: Stream, name: string): void {
  if (CODECS.has(stream.codec)) return;
  const part = stream.kind === 'Video' ? 'video' : 'sound';
  throw unconvertible('unsupported_codec', `The ${part} is ${name}, which cannot be converted`);
}

function videoStep(step: Step, alpha?: Stream): VideoStep {
  const picture = pictureOf(step.stream);
  if (picture.isOnlyDolbyVision) {
    const problem = 'The video is Dolby Vision with no HDR10 or HLG picture underneath';
    throw unconvertible('unsupported_codec', problem);
  }
  if (picture.width * picture.height > MAX_FRAME_PIXELS) {
    const problem = `The video is ${picture.width}x${picture.height}, and at most 8K can be converted`;
    throw unconvertible('too_many_pixels', problem);
  }
  return { ...step, picture, alpha };
}

/** A stripped movie has the job's tracks and no others. */
function planMovie({ picture, hasAlpha, sounds }: MovieJob, { streams }: Probe): Plan {
  function stepFor({ codec, action }: TrackJob, index: number): Step {
    const stream = streams[index];
    if (!stream) throw undecodable();
    checkListed(stream, codec);
    return { stream, action };
  }
  const firstSound = Number(picture !== undefined) + Number(hasAlpha);
  return {
    video: picture && videoStep(stepFor(picture, 0), hasAlpha ? streams[1] : undefined),
    sounds: sounds.map((sound, index) => stepFor(sound, firstSound + index)),
  };
}

function firstOf(kind: string, { streams }: Probe): Stream | undefined {
  const real = streams.filter((stream) => stream.kind === kind && !isCoverArt(stream));
  const stream = real.find(({ details }) => details.includes('(default)')) ?? real[0];
  if (stream) checkListed(stream, stream.codec === 'none' ? 'an unknown codec' : stream.codec);
  return stream;
}

function canCopy(video: Stream, demuxer: string): boolean {
  const picture = pictureOf(video);
  const isPlayable = video.codec === 'h264' && picture.isPlain420 && !isOver4k(picture);
  return isPlayable && TIMES_ITS_FRAMES.has(demuxer);
}

/** In the other containers, sound tracks are alternatives, such as languages. */
function planForeign(probe: Probe, demuxer: string): Plan {
  const video = firstOf('Video', probe);
  const sound = firstOf('Audio', probe);
  if (!video && !sound) throw undecodable();
  return {
    video:
      video && videoStep({ stream: video, action: canCopy(video, demuxer) ? 'copy' : 'encode' }),
    sounds: sound ? [{ stream: sound, action: sound.codec === 'aac' ? 'copy' : 'encode' }] : [],
  };
}

export const planConversion = (probe: Probe, demuxer: string, job: MovieJob | undefined): Plan =>
  job ? planMovie(job, probe) : planForeign(probe, demuxer);
