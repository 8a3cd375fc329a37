export type { Inventory, Usage } from './fold.ts';
export {
  blobKey,
  classifyKey,
  isCommunityId,
  isExtension,
  isSha256,
  sidecarKey,
  thumbKey,
  uploadRecordKey,
  type KeyClass,
} from './keys.ts';
export {
  SweepError,
  takeInventory,
  type Page,
  type PageFunction,
  type SweepErrorCode,
  type SweepOptions,
} from './sweep.ts';
