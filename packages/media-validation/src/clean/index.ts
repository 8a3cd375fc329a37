export { clean, type Cleaning, type ConversionJob } from './clean.ts';
export type { Cicp } from '../metadata/cicp.ts';
export { isSrgb } from '../metadata/cicp.ts';
export { kindsInMetadata, type HeifJob } from '../formats/heif/clean.ts';
export { cleanImage, type ImageCleaning, type ImageJob } from '../images/clean.ts';
export {
  MAX_ORIGINAL_PIXELS,
  originalPixelsRefusal,
  refusalOfOriginal,
  type OriginalOptions,
} from './originals.ts';
export type { Cleaned, NeedsCodec, NotCleanable } from './outcome.ts';
export { describeRemoved, inTellingOrder, type Removed } from './removed.ts';
export * from '../formats/mp4/clean/index.ts';
