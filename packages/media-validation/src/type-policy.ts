import { IMAGE_FORMATS } from './images/validate.ts';
import { sizeRefusal, type ByteLimits, type ValidationOptions } from './limits.ts';
import { refusal, type Refusal } from './refusal.ts';
import { MP4 } from './sniff/brands.ts';

/** What a browser or an operating system would run. */
const FORBIDDEN = new Map([
  ['text/html', 'an HTML document'],
  ['application/xhtml+xml', 'an XHTML document'],
  ['image/svg+xml', 'an SVG document'],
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

export function limitFor(mimeType: string): keyof ByteLimits {
  if (mimeType === MP4.mimeType) return 'video';
  return IMAGE_FORMATS.find((format) => format.mimeType === mimeType)?.limit ?? 'attachment';
}

/** Media that we cannot check for metadata may not pass as an attachment. */
export function uncheckedMediaRefusal(mimeType: string, ext?: string): Refusal | undefined {
  if (limitFor(mimeType) !== 'attachment' || FORBIDDEN.has(mimeType)) return undefined;
  const is = (noun: string): string =>
    `The file is ${ext ? `${ext.toUpperCase()} ${noun}` : noun} (${mimeType})`;
  if (mimeType.startsWith('audio/')) return refusal('unsupported_audio', is('audio'));
  if (mimeType.startsWith('image/')) return refusal('unsupported_type', is('image data'));
  if (mimeType.startsWith('video/')) return refusal('unsupported_container', is('video'));
  return MEDIA_CONTAINERS.has(mimeType) ? refusal('unsupported_container', is('media')) : undefined;
}

/** The refusal that a file's type and size alone would earn, as a preflight needs. */
export function refusalByType(
  { mimeType, ext, size }: { mimeType: string; ext?: string; size: number },
  options: ValidationOptions = {},
): Refusal | undefined {
  const forbidden = FORBIDDEN.get(mimeType);
  if (forbidden) return refusal('forbidden_type', `The file is ${forbidden} (${mimeType})`);
  return uncheckedMediaRefusal(mimeType, ext) ?? sizeRefusal(limitFor(mimeType), size, options);
}
