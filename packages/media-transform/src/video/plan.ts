import { isOver4k, type TrackJob, type VideoJob } from '@buzz/media-validation/codec';
import { CODECS } from './formats.ts';
import { pictureOf, type Picture, type Probe, type Stream } from './probe.ts';
import { EXPORT, Unconvertible, undecodable, unfitProgram } from './refusals.ts';

/** 8K, with room for the padding of cinema formats. */
export const MAX_FRAME_PIXELS = 8192 * 4608;

export interface Step {
  stream: Stream;
  action: TrackJob['action'];
}

export interface Plan {
  video: Step;
  sound: Step | undefined;
  picture: Picture;
}

export const nameOf = ({ codec }: Stream): string => CODECS.get(codec)?.name ?? codec;

function checkListed(stream: Stream, name: string): void {
  if (CODECS.has(stream.codec)) return;
  const part = stream.kind === 'Video' ? 'video' : 'sound';
  throw new Unconvertible(
    'unsupported_codec',
    `The ${part} is ${name}, which cannot be converted. ${EXPORT}`,
  );
}

function stepFor({ id, codec, action }: TrackJob, kind: string, { streams }: Probe): Step {
  const stream = streams.find((other) => other.id === id && other.kind === kind);
  // Before version 5, ffmpeg did not show the ids of tracks.
  if (!stream)
    throw streams.length > 0 && streams.every((other) => other.id === undefined)
      ? unfitProgram(codec)
      : undecodable();
  checkListed(stream, codec);
  return { stream, action };
}

function firstOf(kind: string, { streams }: Probe): Stream | undefined {
  const real = streams.filter(
    (stream) => stream.kind === kind && !stream.details.includes('(attached pic)'),
  );
  const stream = real.find(({ details }) => details.includes('(default)')) ?? real[0];
  if (stream) checkListed(stream, stream.codec === 'none' ? 'an unknown codec' : stream.codec);
  return stream;
}

function chooseSteps(probe: Probe, demuxer: string): Omit<Plan, 'picture'> {
  const video = firstOf('Video', probe);
  const sound = firstOf('Audio', probe);
  if (!video && !sound) throw undecodable();
  if (!video) {
    throw new Unconvertible(
      'unsupported_audio',
      'The file is audio with no picture. Audio cannot be checked for metadata: share it as a video or in a ZIP archive.',
    );
  }

  // AVI does not say when frames are shown, so copied ones could play in the wrong order.
  const copiesVideo = video.codec === 'h264' && !isOver4k(pictureOf(video)) && demuxer !== 'avi';
  return {
    video: { stream: video, action: copiesVideo ? 'copy' : 'encode' },
    sound: sound && { stream: sound, action: sound.codec === 'aac' ? 'copy' : 'encode' },
  };
}

export function planConversion(probe: Probe, demuxer: string, job: VideoJob | undefined): Plan {
  const steps = job
    ? {
        video: stepFor(job.video, 'Video', probe),
        sound: job.sound && stepFor(job.sound, 'Audio', probe),
      }
    : chooseSteps(probe, demuxer);
  const picture = pictureOf(steps.video.stream);
  if (picture.isOnlyDolbyVision) {
    throw new Unconvertible(
      'unsupported_codec',
      `The video is Dolby Vision with no HDR10 or HLG picture underneath, and its colours would come out wrong. ${EXPORT}`,
    );
  }
  if (picture.width * picture.height > MAX_FRAME_PIXELS) {
    throw new Unconvertible(
      'too_many_pixels',
      `The video is ${picture.width}x${picture.height}, and at most 8K can be converted. Scale it down.`,
    );
  }
  return { ...steps, picture };
}
