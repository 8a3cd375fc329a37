// For a package that does the jobs which `clean` hands back, as @buzz/media-transform does.
export { Removals } from './clean/removed.ts';
export { refusal } from './refusal.ts';

// Pictures.
export type { NoteRemoval } from './clean/removed.ts';
export { decodeBmp } from './formats/bmp/pixels.ts';
export { recolourPng, withColoursAsProfile, withProfile } from './formats/png/decoding.ts';
export { isSrgb, type Cicp } from './metadata/cicp.ts';
export { fixedProfile } from './metadata/colour-spaces.ts';
export { matrixProfile, tabledCurveTag } from './metadata/icc-writer.ts';
export { GAMUTS } from './metadata/primaries.ts';
export type { Dimensions } from './verdict.ts';
export type { PictureOptions } from './images/clean.ts';
export { MAX_ORIGINAL_PIXELS, originalPixelsRefusal } from './images/job.ts';
export type { HeifJob, ImageJob, ImageResult, Pixels } from './images/job.ts';
export { planLook, profileOfLook, type Look, type LookPlan } from './images/look.ts';
export type { Coding } from './images/picture.ts';
export { imageFormatOf } from './images/validate.ts';

// Video and sound.
export type { ConversionJob } from './formats/converted/job.ts';
export { excerptsOf } from './formats/mp4/excerpt.ts';
export type { MovieJob, TrackJob } from './formats/mp4/job.ts';
export { isOver4k, MAX_VIDEO_EDGES } from './formats/mp4/limits.ts';
export { noteTag as noteVideoTag } from './formats/mp4/survey/clues.ts';
