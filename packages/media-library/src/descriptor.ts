import { blobKey } from '@buzz/bucket-index';
import { thumbUrl, type Sidecar } from './sidecar.ts';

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
  /** The owner's name for it. Only that owner is given it. */
  name?: string;
  nip94: [string, string][];
}

/** URLs are made anew from the base URL, so that they follow a change of host name. */
export function describeBlob(
  baseUrl: string,
  sha256: string,
  sidecar: Sidecar,
  { uploaded, name }: { uploaded: number; name?: string | undefined },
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
    ...(name && { name }),
    nip94: tags.map(([tag, value]) => [tag, String(value)]),
  };
}
