export { Admission, NotAdmitted, type AdmissionLimits } from './admission.ts';
export type { BlobDescriptor } from './descriptor.ts';
export type { Absence, ReadableFile, Variant } from './finder.ts';
export { MediaLibrary, type LibraryOptions } from './library.ts';
export {
  StoreError,
  type ByteRange,
  type ListedObject,
  type ObjectInfo,
  type Store,
} from './store.ts';
export type { UploadResult } from './upload/publish.ts';
export {
  UploadRefused,
  type ClaimedAddress,
  type Community,
  type UploadRefusalCode,
  type UploadRequest,
} from './upload/request.ts';
