import { u8 } from '../../../bytes.ts';
import { codecName } from '../codec-names.ts';
import { isOver4k } from '../limits.ts';
import { requireBox, type Box } from '../reader.ts';
import { sumOfRuns } from '../samples.ts';
import { codedSizeOf, sampleTableOf } from '../tracks.ts';
import { refusal, Unreadable, type Refusal, type RefusalCode } from '../../../refusal.ts';
import type { Removed } from '../../../clean/removed.ts';
import type { ChosenTracks } from './read/choose-tracks.ts';
import {
  checkLength,
  EMPTY,
  hidesLastFrames,
  NORMAL_RATE,
  readEdits,
  type Timelines,
} from './read/timeline.ts';
import { audioConfigOf, isAac, isH264, type Track } from './read/track.ts';

export interface TrackJob {
  /** As in the track's header. */
  id: number;
  /** Such as "HEVC (H.265)". */
  codec: string;
  action: 'copy' | 'encode';
}

export interface VideoJob {
  video: TrackJob;
  sound?: TrackJob;
  /** Why remuxing is not enough, such as "The video is HEVC (H.265)". */
  problem: string;
  code: RefusalCode;
  /** What the original holds, which the converted file no longer shows. */
  removed: Removed[];
}

export function needsFfmpeg({ code, problem }: Pick<VideoJob, 'code' | 'problem'>): Refusal {
  return { ...refusal(code, `${problem}, and converting it takes ffmpeg`), needs: 'ffmpeg' };
}

/** Other codecs borrow AAC's sample entry, and name themselves in its descriptors. */
const MPEG_AUDIO = new Map([
  [0x69, 'MP3'],
  [0x6b, 'MP3'],
  [0xa5, 'AC-3'],
  [0xa9, 'DTS'],
  [0xdd, 'Vorbis'],
]);

function nameOf(entry: Box): string {
  if (entry.type !== 'mp4a') return codecName(entry.type);
  return MPEG_AUDIO.get(u8(audioConfigOf(entry).stream, 0)) ?? 'MPEG-4 audio other than plain AAC';
}

function trackJob(track: Track, foreign: string | undefined, mustEncode: boolean): TrackJob {
  checkLength(track, sumOfRuns(requireBox(sampleTableOf(track.trak), 'stts')).total);
  const shown = readEdits(track).filter(({ mediaTime }) => mediaTime !== EMPTY);
  if (shown.some(({ rate }) => rate !== NORMAL_RATE)) {
    throw new Unreadable({
      code: 'unsupported_codec',
      message: 'The video needs converting, which would lose its changes of speed.',
    });
  }
  return {
    id: track.id,
    codec: foreign ?? (track.handler === 'vide' ? 'H.264' : 'AAC'),
    // When ffmpeg copies a track, the frames that edits hide between or after them come back.
    action: mustEncode || foreign !== undefined || shown.length > 1 ? 'encode' : 'copy',
  };
}

/** Something that only the frames showed, which rules out copying them. */
export type Obstacle = Pick<VideoJob, 'code' | 'problem'>;

export function sizeObstacle(size: { width: number; height: number }): Obstacle | undefined {
  if (!isOver4k(size)) return undefined;
  return { code: 'too_many_pixels', problem: `The video is ${size.width}x${size.height}, over 4K` };
}

/** What a codec has to do, if anything. */
export function planJob(
  { video, sound }: ChosenTracks,
  timelines: Timelines,
  inFrames?: Obstacle,
): Omit<VideoJob, 'removed'> | undefined {
  const [videoCodec] = video.entries.filter((entry) => !isH264(entry)).map(nameOf);
  const [soundCodec] = sound?.entries.filter((entry) => !isAac(entry)).map(nameOf) ?? [];
  const inPicture = inFrames ?? video.entries.map(codedSizeOf).map(sizeObstacle).find(Boolean);
  const foreign = [videoCodec && `video is ${videoCodec}`, soundCodec && `sound is ${soundCodec}`];
  const problem = foreign.filter(Boolean).join(' and the ');
  const obstacle: Obstacle | undefined = problem
    ? { code: 'unsupported_codec', problem: `The ${problem}` }
    : inPicture;
  return (
    obstacle && {
      ...obstacle,
      video: trackJob(video, videoCodec, inPicture !== undefined || hidesLastFrames(timelines)),
      ...(sound?.isEnabled && { sound: trackJob(sound, soundCodec, false) }),
    }
  );
}
