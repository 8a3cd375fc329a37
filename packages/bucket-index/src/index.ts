export { Audit, collectableHashOf } from './audit.ts';
export type { Inventory, Usage } from './fold.ts';
export {
  blobKey,
  classifyKey,
  communityOfSidecars,
  countdownOf,
  isCommunityId,
  isExtension,
  isSha256,
  KEYS,
  NOBODY,
  sidecarKey,
  thumbKey,
  uploadRecordKey,
  timeOfCountdown,
  type KeyClass,
} from './keys.ts';
export type { KeyLayout } from './layout.ts';
export { Shortlist } from './shortlist.ts';
export {
  pagesOf,
  SweepError,
  takeInventory,
  type InventoryOptions,
  type Page,
  type PageFunction,
  type SweepErrorCode,
  type SweepOptions,
} from './sweep.ts';
