import type { Descriptor } from '@buzz/blossom-client';
import { formatDate, formatSize } from '../ui/format.ts';

/** A URL names the server's public host, and this page may have been opened under another. */
export const pathOf = (url: string): string => url.slice(url.lastIndexOf('/') + 1);

/** A file that was uploaded without a name goes by the start of its hash. */
export const nameOf = ({ name, url }: Descriptor): string =>
  name ?? pathOf(url).replace(/^(.{8})[^.]*/, '$1');

/** Only these are ever shown. SVG is not among them, since it can hold scripts. */
export function kindOf({ type = '' }: Descriptor): 'image' | 'video' | 'audio' | undefined {
  const kinds = ['image', 'video', 'audio'] as const;
  return type.includes('svg') ? undefined : kinds.find((kind) => type.startsWith(`${kind}/`));
}

export const factsOf = ({ size, uploaded }: Descriptor): string =>
  uploaded ? `${formatSize(size)} · ${formatDate(uploaded)}` : formatSize(size);
