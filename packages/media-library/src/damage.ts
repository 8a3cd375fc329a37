import { KEYS } from '@buzz/bucket-index';
import { putEmpty, putJson } from './objects.ts';
import type { ObjectInfo, Store } from './store.ts';

export type BlobProblem = 'wrong_hash' | 'unreadable';

/** Either note makes the next upload write the blob again. A failed read proves nothing, so its note is empty. */
export function noteDamage(
  store: Store,
  blob: { sha256: string; ext: string },
  problem: BlobProblem,
): Promise<void> {
  const key = KEYS.damage.key(blob);
  return problem === 'wrong_hash' ? putJson(store, key, { problem }) : putEmpty(store, key);
}

/** A note says nothing of a blob that was written after it. */
export function isKnownWrong(blob: ObjectInfo, note: ObjectInfo | undefined): boolean {
  return note !== undefined && note.size > 0 && note.modifiedAt >= blob.modifiedAt;
}
