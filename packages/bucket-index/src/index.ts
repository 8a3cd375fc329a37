export { Audit, collectableHashOf } from './audit.ts';
export type { Inventory, Usage } from './fold.ts';
export {
  blobKey,
  classifyKey,
  communityOfSidecars,
  isCommunityId,
  isExtension,
  isSha256,
  KEYS,
  sidecarKey,
  thumbKey,
  uploadRecordKey,
  type KeyClass,
} from './keys.ts';
export type { KeyLayout } from './layout.ts';
export {
  pagesOf,
  SweepError,
  takeInventory,
  type Page,
  type PageFunction,
  type SweepErrorCode,
  type SweepOptions,
} from './sweep.ts';
