export { Admission, NotAdmitted, type AdmissionLimits } from './admission.ts';
export type { BlobDescriptor } from './descriptor.ts';
export type { ReadableFile } from './finder.ts';
export type { Absence, Variant } from './look-up.ts';
export { MediaLibrary, type CleaningResult, type LibraryOptions } from './library.ts';
export {
  MirrorRefused,
  type MirrorNetwork,
  type MirrorRefusalCode,
} from './mirror/fetch-public.ts';
export type { ListQuery } from './owned.ts';
export { RequestRefused, type RequestRefusalCode } from './refused.ts';
export type { ReportEvent } from './reports.ts';
export {
  StoreError,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type ObjectInfo,
  type Staged,
  type Store,
} from './store.ts';
export { refusalBeforeCleaning } from './upload/cleaning.ts';
export type { UploadResult } from './upload/publish.ts';
export {
  UploadRefused,
  type ClaimedAddress,
  type CleaningRequest,
  type Community,
  type MirrorRequest,
  type UploadRefusalCode,
  type UploadRequest,
} from './upload/request.ts';
