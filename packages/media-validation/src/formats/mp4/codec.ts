export type { ConversionJob } from '../converted/job.ts';
export { cleanVideo } from './clean/clean-video.ts';
export { needsFfmpeg, type TrackJob, type VideoJob } from './clean/job.ts';
export { kindOfTag as kindOfVideoTag } from './clean/survey/clues.ts';
export { isOver4k, VIDEO_LIMITS } from './limits.ts';
