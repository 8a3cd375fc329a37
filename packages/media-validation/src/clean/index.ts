export { clean, type Cleaning, type ConversionJob } from './clean.ts';
export type { Cicp } from './colour/cicp.ts';
export { isSrgb } from './colour/cicp.ts';
export { kindsInMetadata, type HeifJob } from './heif.ts';
export { cleanImage, type ImageCleaning, type ImageJob } from './image/index.ts';
export {
  MAX_ORIGINAL_PIXELS,
  originalPixelsRefusal,
  refusalOfOriginal,
  type OriginalOptions,
} from './originals.ts';
export type { Cleaned, NeedsCodec, NotCleanable } from './outcome.ts';
export { describeRemoved, inTellingOrder, type Removed } from './removed.ts';
export * from './mp4/index.ts';
