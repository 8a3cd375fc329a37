import type { Format } from './format.ts';
import { sizeRefusal } from './limits.ts';
import { policyOf } from './policies.ts';
import {
  formatOf,
  stores,
  type ByteLimits,
  type Policy,
  type ValidationOptions,
} from './policy.ts';
import { refusal, type Refusal } from './refusal.ts';
import type { AcceptedFile, FileType } from './verdict.ts';

/** What a browser would run, if it were served as what it is. */
const MARKUP = new Map([
  ['text/html', 'an HTML document'],
  ['application/xhtml+xml', 'an XHTML document'],
  ['image/svg+xml', 'an SVG document'],
]);

const PROGRAMS = new Map([
  ['text/javascript', 'JavaScript'],
  ['application/javascript', 'JavaScript'],
  ['application/x-msdownload', 'a Windows program'],
  ['application/x-elf', 'an ELF program'],
  ['application/x-mach-binary', 'a Mach-O program'],
  ['application/x-msi', 'a Windows installer'],
  ['application/vnd.android.package-archive', 'an Android package'],
  ['application/x-apple-diskimage', 'an Apple disk image'],
]);

/** Containers for sound and video whose type does not say so. */
const MEDIA_CONTAINERS = new Set([
  'application/mp4',
  'application/mxf',
  'application/ogg',
  'application/vnd.ms-asf',
  'application/vnd.rn-realmedia',
]);

/** A file as it is declared or sniffed. A declared one has no extension. */
export interface Declared {
  mimeType: string;
  ext?: string;
}

export const limitOf = (format: Format | undefined): keyof ByteLimits =>
  format?.limit ?? format?.kind ?? 'attachment';

/** The format whose `validate` decides on a file of this type. */
export function storedFormatOf(policy: Policy, mimeType: string): Format | undefined {
  const format = formatOf(policy, mimeType);
  return format && stores(policy, format) ? format : undefined;
}

/** Media that we cannot check for metadata may not pass as an attachment. */
export function uncheckedMediaRefusal(
  { mimeType, ext }: Declared,
  policy: Policy,
): Refusal | undefined {
  if (storedFormatOf(policy, mimeType) || MARKUP.has(mimeType)) return undefined;
  const is = (noun: string): string =>
    `The file is ${ext ? `${ext.toUpperCase()} ${noun}` : noun} (${mimeType})`;
  if (mimeType.startsWith('audio/')) return refusal('unsupported_audio', is('audio'));
  if (mimeType.startsWith('image/')) return refusal('unsupported_type', is('image data'));
  if (mimeType.startsWith('video/')) return refusal('unsupported_container', is('video'));
  return MEDIA_CONTAINERS.has(mimeType) ? refusal('unsupported_container', is('media')) : undefined;
}

export function forbiddenRefusal(mimeType: string, policy: Policy): Refusal | undefined {
  const noun =
    PROGRAMS.get(mimeType) ?? (policy.allows.includes('markup') ? undefined : MARKUP.get(mimeType));
  return noun ? refusal('forbidden_type', `The file is ${noun} (${mimeType})`) : undefined;
}

export function storedSizeRefusal(
  mimeType: string,
  size: number,
  policy: Policy,
): Refusal | undefined {
  const limit = limitOf(storedFormatOf(policy, mimeType));
  return sizeRefusal(limit, size, policy.maxBytes[limit]);
}

/** The refusal that a file's type and size alone would earn, as a preflight needs. */
export function refusalByType(
  file: Declared & { size: number },
  options: ValidationOptions = {},
): Refusal | undefined {
  const policy = policyOf(options);
  return (
    forbiddenRefusal(file.mimeType, policy) ??
    uncheckedMediaRefusal(file, policy) ??
    storedSizeRefusal(file.mimeType, file.size, policy)
  );
}

const harmlessType = (mimeType: string): string =>
  MARKUP.has(mimeType) || PROGRAMS.has(mimeType) ? 'application/octet-stream' : mimeType;

/** Markup is stored as plain bytes, so that no server that shares the bucket serves it as a page. */
export const asStored = <File extends AcceptedFile>(file: File): File => ({
  ...file,
  mimeType: harmlessType(file.mimeType),
});

export const asAttachment = (type: FileType): AcceptedFile & { kind: 'attachment' } =>
  asStored({ kind: 'attachment', ...type });

/** How to serve a stored file of this type: pictures, video and sound in place, the rest as downloads. */
export function servingOf(
  mimeType: string,
  options: ValidationOptions = {},
): { disposition: 'inline' | 'attachment'; contentType: string } {
  const format = formatOf(policyOf(options), mimeType);
  const isShown = format?.validate !== undefined && format.kind !== 'attachment';
  return { disposition: isShown ? 'inline' : 'attachment', contentType: harmlessType(mimeType) };
}
