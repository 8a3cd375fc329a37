import { refusalAt, type Place, type Refusal } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';

export const VIDEO_LIMITS = { seconds: 600, longEdge: 3840, shortEdge: 2160 } as const;

/** An encoder pads sound to whole frames, so it outlasts the picture a little. */
const SOUND_OVERHANG_SECS = 1;

export const isOver4k = ({ width, height }: Dimensions): boolean =>
  Math.max(width, height) > VIDEO_LIMITS.longEdge ||
  Math.min(width, height) > VIDEO_LIMITS.shortEdge;

export function lengthRefusal(
  place: Place,
  seconds: number,
  isVideo: boolean,
): Refusal | undefined {
  if (seconds <= VIDEO_LIMITS.seconds + (isVideo ? 0 : SOUND_OVERHANG_SECS)) return undefined;
  return refusalAt(
    'video_too_long',
    place,
    `describes a track of ${Math.ceil(seconds)} s, over the limit of ${VIDEO_LIMITS.seconds} s`,
  );
}
