import { blobKey, thumbKey } from '@buzz/bucket-index';
import type { Sidecar } from './sidecar.ts';

/** BUD-02, with BUD-08's tags. */
export interface BlobDescriptor {
  url: string;
  sha256: string;
  size: number;
  type: string;
  uploaded: number;
  dim?: string;
  blurhash?: string;
  thumb?: string;
  duration?: number;
  nip94: [string, string][];
}

export const thumbUrl = (baseUrl: string, sha256: string): string =>
  `${baseUrl}/${thumbKey(sha256)}`;

/** URLs are made anew from the base URL, so that they follow a change of host name. */
export function describeBlob(
  baseUrl: string,
  sha256: string,
  sidecar: Sidecar,
  uploaded: number,
): BlobDescriptor {
  const { dim, blurhash, size, mime_type: type, duration_secs: duration } = sidecar;
  const url = `${baseUrl}/${blobKey(sha256, sidecar.ext)}`;
  const preview = {
    ...(dim && { dim }),
    ...(blurhash && { blurhash }),
    ...(sidecar.thumb_url && { thumb: thumbUrl(baseUrl, sha256) }),
    ...(duration !== undefined && { duration }),
  };
  const tags = Object.entries({ url, m: type, x: sha256, size, ...preview });
  return {
    url,
    sha256,
    size,
    type,
    uploaded,
    ...preview,
    nip94: tags.map(([name, value]) => [name, String(value)]),
  };
}
