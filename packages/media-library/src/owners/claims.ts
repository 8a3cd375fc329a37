import { countdownOf, KEYS, NOBODY, sidecarKey } from '@buzz/bucket-index';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import { AT_ONCE, hasKey, listKeys, newId, putEmpty, type Listed } from '../objects.ts';
import type { Sidecar } from '../sidecar.ts';
import type { Store } from '../store.ts';
import { entriesOf, isFinished, type Entry } from './entries.ts';

/** One upload's hold on a blob. Its id is never used again, so removing it cannot hit a later one. */
export type Claim = Parameters<typeof KEYS.claim.key>[0];

/** One blob in one community. */
export type Place = Pick<Claim, 'sha256' | 'community'>;

export type Ownership = Place & Pick<Claim, 'owner'>;

/** However short the grace, a younger mark, claim or entry may belong to work that is under way. */
export const LONGEST_WORK_SECS = 3600;

/** Whether no upload is going to write the entry again. One that did would bring it back without its claim. */
export const isSettled = (entry: Listed<Entry>): boolean =>
  isFinished(entry) || entry.modifiedAt.getTime() < Date.now() - LONGEST_WORK_SECS * 1000;

/** When the owner first uploaded the blob, in Unix milliseconds. `Infinity` without a claim. */
export const firstTimeOf = (claims: readonly Claim[]): number =>
  Math.min(...claims.map(({ id }) => decodeTime(id)));

/** Where the blob stands in the list of the owner of these claims. */
export const countdownOfFirst = (claims: readonly Claim[]): string =>
  countdownOf(firstTimeOf(claims));

/** Whether the blob needs a claim in this community, and has none. */
export async function isUnclaimed(store: Store, place: Place, sidecar: Sidecar): Promise<boolean> {
  return sidecar.claimed && !(await hasKey(store, KEYS.claim, place));
}

/**
 * Whether a blob's claims have vanished without a delete, as after a copy that skipped empty files.
 * A delete writes its release before its claim goes, and a collector removes the release after the
 * sidecar. So the order of these looks tells the two apart.
 */
export async function hasLostClaims(
  store: Store,
  { community, sha256 }: Place,
  likelyOwner = NOBODY,
): Promise<boolean> {
  if (await hasKey(store, KEYS.release, { community, owner: likelyOwner, sha256 })) return false;
  const writtenAt = async (): Promise<number | undefined> =>
    (await store.stat(sidecarKey(community, sha256)))?.modifiedAt.getTime();
  const before = await writtenAt();
  if (!before || (await hasKey(store, KEYS.claim, { sha256, community }))) return false;
  const releases = await listKeys(store, KEYS.release, { community });
  return !releases.some((one) => one.sha256 === sha256) && before === (await writtenAt());
}

/** Keeps a blob for owners who are no longer known. Only a takedown removes it then. */
export function claimForNobody(store: Store, place: Place, { ext, size }: Sidecar): Promise<void> {
  const claim = { ...place, owner: NOBODY, ext, size: String(size), id: newId() };
  return putEmpty(store, KEYS.claim.key(claim));
}

/**
 * Removes the owner's claims and entries, and gives the claims. The sidecar and the bytes are left to
 * a collector, which the releases call. `releasedBy` is whom those name.
 */
export async function releaseClaims(
  store: Store,
  ownership: Ownership,
  releasedBy = ownership.owner,
): Promise<Claim[]> {
  const [claims, earlier] = await Promise.all([
    listKeys(store, KEYS.claim, ownership),
    // A delete that was cut off may have left its entries.
    listKeys(store, KEYS.release, ownership),
  ]);
  const release = async (claim: Claim): Promise<void> => {
    await putEmpty(store, KEYS.release.key({ ...claim, owner: releasedBy }));
    await store.delete(KEYS.claim.key(claim));
  };
  await pMap(claims, release, AT_ONCE);

  // Any other belongs to an upload that has come meanwhile, or was left by a crash.
  const spent = await entriesOf(store, [...claims, ...earlier]);
  await pMap(spent, (entry) => store.delete(KEYS.entry.key(entry)), AT_ONCE);
  return claims;
}
