export { isOver4k, VIDEO_LIMITS } from '../limits.ts';
export { cleanVideo } from './clean-video.ts';
export { needsFfmpeg, type TrackJob, type VideoJob } from './job.ts';
export { kindOfTag as kindOfVideoTag } from './survey/clues.ts';
