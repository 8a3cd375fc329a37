import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { hasKey, listKeys, objectsOf } from './objects.ts';
import type { Place } from './owners/claims.ts';
import { readSidecar } from './sidecar.ts';
import type { ObjectInfo, Store } from './store.ts';

/** Which of the two objects of a hash is meant. */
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

type Stat = (key: string) => Promise<ObjectInfo | undefined>;

/** By the operator, or by an admin of this community. */
export async function isTakenDown(store: Store, { community, sha256 }: Place): Promise<boolean> {
  const takedowns = await listKeys(store, KEYS.takedown, { sha256 });
  return takedowns.some(({ mode }) => ['hidden', 'erased', community].includes(mode));
}

/** An empty note hides nothing, and no note says anything of a blob that was written after it. */
function isKnownWrong(blob: ObjectInfo, note: ObjectInfo | undefined): boolean {
  return note !== undefined && note.size > 0 && note.modifiedAt >= blob.modifiedAt;
}

/** Lists a hash's objects and notes, which unlike `stat` does not have to wait for the extension. */
async function listObjectsOf(store: Store, sha256: string): Promise<Stat> {
  const found = new Map<string, ObjectInfo>();
  const list = async (prefix: string): Promise<void> => {
    for await (const { key, ...info } of objectsOf(store.list(prefix))) found.set(key, info);
  };
  await Promise.all([list(KEYS.blob.prefix({ sha256 })), list(KEYS.damage.prefix({ sha256 }))]);
  return async (key) => found.get(key);
}

function standingOf(store: Store, { community, sha256 }: Place): Promise<[boolean, boolean, Stat]> {
  return Promise.all([
    isTakenDown(store, { community, sha256 }),
    hasKey(store, KEYS.claim, { sha256, community }),
    store.isRemote ? listObjectsOf(store, sha256) : (key: string) => store.stat(key),
  ]);
}

/** Decides whether a community may read a blob or its thumbnail. On S3 it takes one round trip. */
export async function lookUp(store: Store, wanted: Wanted): Promise<Found | Absence> {
  const { community, sha256, variant } = wanted;
  const askedAhead = store.isRemote ? standingOf(store, wanted) : undefined;
  // Without a sidecar it is not waited for, or the time would show what other communities hold.
  askedAhead?.catch(() => undefined);
  const sidecar = await readSidecar(store, community, sha256);
  if (typeof sidecar === 'string') return `sidecar_${sidecar}`;

  const [isDown, hasClaim, stat] = await (askedAhead ?? standingOf(store, wanted));
  const isBlob = variant === 'blob';
  const name = isBlob ? blobKey(sha256, sidecar.ext) : thumbKey(sha256);
  const [info, note] = await Promise.all([
    stat(name),
    isBlob ? stat(KEYS.damage.key({ sha256, ext: sidecar.ext })) : undefined,
  ]);
  if (isDown) return 'taken_down';
  if (sidecar.claimed && !hasClaim) return 'deleted';
  if (!info) return 'object_absent';
  // Caches would keep wrong bytes, and clients do not upload what a server says it has.
  const isCut = isBlob ? info.size !== sidecar.size : info.size === 0;
  if (isCut || isKnownWrong(info, note)) return 'damaged';
  return {
    name,
    mimeType: isBlob ? sidecar.mime_type : 'image/jpeg',
    size: info.size,
    modifiedAt: info.modifiedAt,
  };
}
