export type { Admin, Member, Reported, Role, Takedown, Usage } from './admin.ts';
export type { Descriptor, ServerInfo } from './answers.ts';
export type { Input } from './bytes.ts';
export { BlossomClient, type ClientOptions, type Link, type Standing } from './client.ts';
export type { Signer } from './connection.ts';
export { BlossomError } from './errors.ts';
export type { Progress, Watch } from './progress.ts';
export type { Preparer, Uploaded, UploadOptions } from './upload.ts';
