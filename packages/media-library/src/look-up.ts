import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { isDeleted } from './claims.ts';
import { isKnownWrong } from './damage.ts';
import { hasKey } from './objects.ts';
import { readSidecar } from './sidecar.ts';
import type { ObjectInfo, Store } from './store.ts';

export type Variant = 'blob' | 'thumbnail';

/** For the operator's log only: a client must not learn which it was. */
export type Absence =
  | 'sidecar_absent'
  | 'sidecar_unreadable'
  | 'taken_down'
  | 'deleted'
  | 'damaged'
  | 'object_absent';

export interface Wanted {
  community: string;
  sha256: string;
  variant: Variant;
}

export interface Found extends ObjectInfo {
  name: string;
  mimeType: string;
}

/** Decides whether a community may read a blob or its thumbnail. */
export async function lookUp(
  store: Store,
  { community, sha256, variant }: Wanted,
): Promise<Found | Absence> {
  const sidecar = await readSidecar(store, community, sha256);
  if (typeof sidecar === 'string') return `sidecar_${sidecar}`;

  const isBlob = variant === 'blob';
  const name = isBlob ? blobKey(sha256, sidecar.ext) : thumbKey(sha256);
  const [isTakenDown, hasNoOwner, info, note] = await Promise.all([
    hasKey(store, KEYS.takedown, { sha256 }),
    isDeleted(store, community, sha256, sidecar),
    store.stat(name),
    isBlob ? store.stat(KEYS.damage.key({ sha256, ext: sidecar.ext })) : undefined,
  ]);
  if (isTakenDown) return 'taken_down';
  if (hasNoOwner) return 'deleted';
  if (!info) return 'object_absent';
  // Browsers would keep wrong bytes for a year, and clients do not upload what a server says it has.
  const isCut = isBlob ? info.size !== sidecar.size : info.size === 0;
  if (isCut || isKnownWrong(info, note)) return 'damaged';
  return {
    name,
    mimeType: isBlob ? sidecar.mime_type : 'image/jpeg',
    size: info.size,
    modifiedAt: info.modifiedAt,
  };
}
