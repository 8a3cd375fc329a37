import type { Policy } from '../../policy.ts';
import { refusal, refusalAt, type Place, type Refusal } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';

export const FILE = { element: 'MP4 data', offset: 0 };

/** The longest edges of a stored video, in pixels. */
export const MAX_VIDEO_EDGES = { long: 3840, short: 2160 } as const;

/** An encoder pads sound to whole frames, so it outlasts the picture a little. */
const SOUND_OVERHANG_SECS = 1;

/** Block's buzz takes a smaller index than the readers can, which have room for four hours. */
const BUZZ_INDEX = { bytes: 16 * 1024 * 1024, samples: 1_000_000 };

export function indexRefusal(
  place: Place,
  count: number,
  unit: keyof typeof BUZZ_INDEX,
  { name }: Policy,
): Refusal | undefined {
  if (name !== 'buzz' || count <= BUZZ_INDEX[unit]) return undefined;
  return refusalAt('too_complex', place, `is past the limit of ${BUZZ_INDEX[unit]} ${unit}`);
}

/** Whether a video is larger than `MAX_VIDEO_EDGES`, whichever way it is turned. */
export const isOver4k = ({ width, height }: Dimensions): boolean =>
  Math.max(width, height) > MAX_VIDEO_EDGES.long || Math.min(width, height) > MAX_VIDEO_EDGES.short;

/** For a track of a video. Sound alone has no limit on its length. */
export function lengthRefusal(
  place: Place,
  track: { seconds: number; isPicture: boolean },
  { maxDurationSecs }: Policy,
): Refusal | undefined {
  const { seconds, isPicture } = track;
  if (seconds <= maxDurationSecs + (isPicture ? 0 : SOUND_OVERHANG_SECS)) return undefined;
  const problem = `describes a track of ${Math.ceil(seconds)} s, over the limit of ${maxDurationSecs} s`;
  return refusalAt('video_too_long', place, problem);
}

export function soundOnlyRefusal({ stores }: Policy): Refusal | undefined {
  if (stores === 'all' || stores.includes('M4A')) return undefined;
  return refusal('unsupported_audio', 'The file is M4A audio (audio/mp4)');
}
