// What copying cannot do for a movie, and a codec must.

import { u8 } from '../../bytes.ts';
import type { Box } from '../../containers/iso/reader.ts';
import type { Policy } from '../../policy.ts';
import type { RefusalCode } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { H264 } from './codecs/h264.ts';
import { HEVC } from './codecs/hevc.ts';
import { codecName } from './codecs/names.ts';
import { LONE_SOUND_SETTINGS } from './codecs/sound.ts';
import type { Sequence, UnitCodec } from './codecs/units.ts';
import { codedSizeOf } from './headers.ts';
import { isOver4k } from './limits.ts';
import { EMPTY, NORMAL_RATE, type Timeline } from './read/timeline.ts';
import { audioConfigOf, isAac, unitCodecOf } from './read/track.ts';
import type { Trimmed } from './trim.ts';

/** A cut that falls between key frames may leave this much picture, which the frames after it need. */
const MAX_HIDDEN_SECS = 0.25;

/** What a codec has to do with one track. */
export interface TrackJob {
  /** Such as "HEVC (H.265)". */
  codec: string;
  action: 'copy' | 'encode';
}

/** The tracks of a stripped movie, in their order there. */
export interface MovieJob {
  picture: TrackJob | undefined;
  /** A second picture track holds the first one's transparency. */
  hasAlpha: boolean;
  /** They are to be mixed into one. */
  sounds: TrackJob[];
}

/** Why copying is not enough. */
export interface Obstacle {
  code: RefusalCode;
  /** Such as "The video is ProRes". */
  problem: string;
}

export interface TrimmedTracks {
  picture: Trimmed | undefined;
  alpha: Trimmed | undefined;
  sounds: Trimmed[];
}

/** Other codecs borrow AAC's sample entry, and name themselves in its descriptors. */
const MPEG_AUDIO = new Map([
  [0x69, 'MP3'],
  [0x6b, 'MP3'],
  [0xa5, 'AC-3'],
  [0xa9, 'DTS'],
  [0xdd, 'Vorbis'],
]);
const CHROMA_NAMES = ['monochrome', '4:2:0', '4:2:2', '4:4:4'];

function nameOf(entry: Box): string {
  if (entry.type !== 'mp4a') return unitCodecOf(entry)?.name ?? codecName(entry.type);
  if (isAac(entry)) return 'AAC';
  return MPEG_AUDIO.get(u8(audioConfigOf(entry).stream, 0)) ?? 'MPEG-4 audio other than plain AAC';
}

const unsupported = (problem: string): Obstacle => ({ code: 'unsupported_codec', problem });

function sizeObstacle(size: Dimensions): Obstacle | undefined {
  if (!isOver4k(size)) return undefined;
  return { code: 'too_many_pixels', problem: `The video is ${size.width}x${size.height}, over 4K` };
}

export function sequenceObstacle(sequence: Sequence, codec: UnitCodec): Obstacle | undefined {
  const { chroma = 1, extraLumaBits = 0, extraChromaBits = 0 } = sequence.format ?? {};
  const extraBits = Math.max(extraLumaBits, extraChromaBits);
  if (chroma === 1 && extraBits <= codec.playableExtraBits) return sizeObstacle(sequence);
  const format = `${8 + extraBits}-bit ${CHROMA_NAMES[chroma] ?? 'unknown'} ${codec.name}`;
  return unsupported(`The video is ${format}, which phones cannot play`);
}

export function hiddenObstacle({ picture }: TrimmedTracks): Obstacle | undefined {
  if (!picture || picture.hiddenSecs <= MAX_HIDDEN_SECS) return undefined;
  return unsupported(
    `The video still holds ${picture.hiddenSecs.toFixed(2)} s of picture that was cut`,
  );
}

export function pictureObstacle(tracks: TrimmedTracks, policy: Policy): Obstacle | undefined {
  const { entries = [], handler = 'vide' } = tracks.picture?.track ?? {};
  if (handler !== 'vide') return unsupported('The file is an animated picture');
  const stored = policy.allows.includes('hevc') ? [H264, HEVC] : [H264];
  const foreign = entries.find((entry) => !stored.some((codec) => codec === unitCodecOf(entry)));
  if (foreign) return unsupported(`The video is ${nameOf(foreign)}`);
  return entries.map(codedSizeOf).map(sizeObstacle).find(Boolean) ?? hiddenObstacle(tracks);
}

/** No other entry is written to the result. */
function entriesInUse({ track: { entries }, samples }: Timeline): Box[] {
  if (entries.length === 1) return entries;
  const numbers = new Set<number>();
  samples.forEach(({ description }) => numbers.add(description));
  return entries.filter((_, index) => numbers.has(index + 1));
}

export function soundObstacle({ picture, sounds }: TrimmedTracks): Obstacle | undefined {
  if (sounds.length > 1) return unsupported(`The file has ${sounds.length} sound tracks to mix`);
  const foreign = sounds
    .flatMap(entriesInUse)
    .find(
      (entry) => !isAac(entry) && (picture !== undefined || !LONE_SOUND_SETTINGS.has(entry.type)),
    );
  return foreign && unsupported(`The sound is ${nameOf(foreign)}`);
}

export const isHevc = ({ picture }: TrimmedTracks): boolean =>
  picture?.track.entries.some((entry) => unitCodecOf(entry) === HEVC) ?? false;

const shownEdits = ({ edits }: Timeline): Timeline['edits'] =>
  edits.filter(({ mediaTime }) => mediaTime !== EMPTY);

/** ffmpeg plays every edit at the normal speed. */
export const changesSpeed = (timeline: Timeline): boolean =>
  shownEdits(timeline).some(({ rate }) => rate !== NORMAL_RATE);

function trackJob(timeline: Timeline, copied: string, mustEncode: boolean): TrackJob {
  const { kind, entries } = timeline.track;
  // A picture's samples have new numbers by now.
  const names = (kind === 'sound' ? entriesInUse(timeline) : entries).map(nameOf);
  const codec = names.find((name) => name !== copied) ?? copied;
  // When ffmpeg copies a track, the frames that edits hide between or after them come back.
  const isCopied = codec === copied && !mustEncode && shownEdits(timeline).length <= 1;
  return { codec, action: isCopied ? 'copy' : 'encode' };
}

export function planJob(
  { picture, alpha, sounds }: TrimmedTracks,
  isPictureFit: boolean,
): MovieJob {
  return {
    picture: picture && trackJob(picture, H264.name, !isPictureFit || picture.hidesLaterFrames),
    hasAlpha: alpha !== undefined,
    sounds: sounds.map((sound) => trackJob(sound, 'AAC', sounds.length > 1)),
  };
}
