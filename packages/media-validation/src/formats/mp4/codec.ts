export { needsFfmpeg, type ConversionJob } from '../converted/job.ts';
export { excerptsOf } from './excerpt.ts';
export type { MovieJob, TrackJob } from './job.ts';
export { isOver4k, MAX_VIDEO_EDGES } from './limits.ts';
export { noteTag as noteVideoTag } from './survey/clues.ts';
