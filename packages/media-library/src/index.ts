export { ConversionInterrupted } from '@buzz/media-transform';
export { Admission, NotAdmitted, type AdmissionLimits } from './admission.ts';
export type { BlobDescriptor } from './descriptor.ts';
export type { ReadableFile } from './finder.ts';
export type { Absence, Variant } from './look-up.ts';
export { MediaLibrary, type LibraryOptions } from './library.ts';
export {
  MirrorRefused,
  type MirrorNetwork,
  type MirrorRefusalCode,
} from './mirror/fetch-public.ts';
export type { ListQuery } from './owners/list.ts';
export type { Part, PartPlace } from './owners/parts.ts';
export { RequestRefused, type RequestRefusalCode } from './refused.ts';
export {
  StoreError,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type ObjectInfo,
  type Spent,
  type Staged,
  type Store,
} from './store.ts';
export type { Link, LinkTarget } from './team/links.ts';
export { ROLES, type Member, type Role } from './team/members.ts';
export type { ReportEvent } from './team/reports.ts';
export type { KeyUsage } from './team/usage.ts';
export type { CleanedUpload } from './upload/intake.ts';
export { demandProgress } from './upload/progress.ts';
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
export type { DecodeMemory } from './upload/workshop.ts';
