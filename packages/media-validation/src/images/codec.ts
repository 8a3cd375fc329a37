export { kindsInMetadata } from '../formats/heif/clean.ts';
export type { HeifJob } from '../formats/heif/job.ts';
export { isSrgb, type Cicp } from '../metadata/cicp.ts';
export { MAX_ORIGINAL_PIXELS, originalPixelsRefusal } from './clean.ts';
export type { ImageJob, ImageResult } from './job.ts';
