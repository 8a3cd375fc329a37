import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { AT_ONCE, hasKey, listKeys, putEmpty } from './objects.ts';
import type { Sidecar } from './sidecar.ts';
import type { Store } from './store.ts';

/** One upload's hold on a blob. Its id is never used again, so removing it cannot hit a later one. */
export type Claim = Parameters<typeof KEYS.claim.key>[0];

/** However short the grace, a younger mark, claim or holding may belong to work that is under way. */
export const LONGEST_WORK_SECS = 3600;

/** Whether all who owned the blob in this community have deleted it. */
export async function isDeleted(
  store: Store,
  community: string,
  sha256: string,
  sidecar: Sidecar,
): Promise<boolean> {
  return sidecar.claimed && !(await hasKey(store, KEYS.claim, { sha256, community }));
}

/** The holding is written first and removed last, so that no claim is hidden from its owner. */
export async function removeClaim(store: Store, claim: Claim): Promise<void> {
  await store.delete(KEYS.claim.key(claim));
  await store.delete(KEYS.holding.key(claim));
}

/** Removes the owner's claims, and leaves the sidecar and the bytes to a collector. */
export async function releaseClaims(
  store: Store,
  ownership: Pick<Claim, 'sha256' | 'community' | 'owner'>,
): Promise<boolean> {
  const claims = await listKeys(store, KEYS.claim, ownership);
  await pMap(
    claims,
    async (claim) => {
      await putEmpty(store, KEYS.release.key(claim));
      await removeClaim(store, claim);
    },
    AT_ONCE,
  );
  return claims.length > 0;
}
