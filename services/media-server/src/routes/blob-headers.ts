import type { ReadableFile, Variant } from '@buzz/media-library';
import type { Community } from '../communities.ts';
import { ON_EVERY_ANSWER } from '../http/common-headers.ts';

const CACHE_CONTROL = {
  public: 'public, max-age=31536000, s-maxage=300, immutable',
  members: 'private, max-age=31536000, immutable',
};

/** Browsers centre and fit a picture that is opened on its own with inline styles. */
const SANDBOX = "default-src 'none'; style-src 'unsafe-inline'; sandbox";
/** Opened on its own, a video is a page that fetches the file again, from its own origin. */
const VIDEO_SANDBOX = "default-src 'none'; media-src 'self'; sandbox allow-same-origin";

function contentHeaders({ mimeType, name, size }: ReadableFile): Record<string, string> {
  // A bucket that another server filled may hold SVG, which is a document and not a picture.
  const isInline = /^(?:image|video)\/(?!.*xml)/i.test(mimeType);
  return {
    'Content-Type': mimeType,
    'Content-Disposition': `${isInline ? 'inline' : 'attachment'}; filename="${name}"`,
    'Content-Security-Policy': mimeType.startsWith('video/') ? VIDEO_SANDBOX : SANDBOX,
    'Content-Length': String(size),
    'Accept-Ranges': 'bytes',
  };
}

interface BlobHeaders {
  reads: Community['reads'];
  etag: string;
  /** For a 304. */
  caching: Record<string, string>;
  headers: Record<string, string>;
}

const built = new WeakMap<ReadableFile, BlobHeaders>();

/** Built once for as long as the library remembers the file, unless its community is reloaded meanwhile. */
export function headersOf(
  file: ReadableFile,
  sha256: string,
  variant: Variant,
  reads: Community['reads'],
): BlobHeaders {
  const known = built.get(file);
  if (known?.reads === reads) return known;
  const etag = variant === 'blob' ? `"${sha256}"` : `"${sha256}-thumb-${file.size}"`;
  const caching = { ...ON_EVERY_ANSWER, ETag: etag, 'Cache-Control': CACHE_CONTROL[reads] };
  const made = { reads, etag, caching, headers: { ...caching, ...contentHeaders(file) } };
  built.set(file, made);
  return made;
}
