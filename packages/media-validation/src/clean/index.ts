export { cleanImage } from '../images/synchronous.ts';
export { clean } from './clean.ts';
export { refusalOfOriginal } from './originals.ts';
export { describeRemoved, type Disclosure, type Found, type Removed } from './removed.ts';
export type {
  Cleaned,
  CleanOptions,
  CleanResult,
  NeedsCodec,
  NotCleanable,
  Untouched,
} from './result.ts';
