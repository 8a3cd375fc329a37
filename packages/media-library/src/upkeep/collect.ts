import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { AT_ONCE, listKeys, newId, putEmpty } from '../objects.ts';
import { LONGEST_WORK_SECS } from '../owners/claims.ts';
import { collectParts } from '../owners/parts.ts';
import { enterClaim, upgradeHoldings } from '../owners/upgrade.ts';
import type { Store } from '../store.ts';
import { collectLinks } from '../team/links.ts';
import { communitiesIn, measure, removeInStages, type Removal } from './bucket.ts';
import { garbageOf, type Collector, type Garbage, type Suspect } from './garbage.ts';
import { tryDeleting } from './probe.ts';
import { listDeleted, listOutOfOrder, type Listing } from './suspects.ts';

/** How long garbage lies before it is erased, unless `graceSecs` says otherwise: a day. */
export const DEFAULT_GRACE_SECS = 86_400;

const HASHES_AT_ONCE = 4;

/** Fewer may be the fault of single keys, which must not hold up the rest for ever. */
const FAILURES_OF_AN_OUTAGE = 8;

/** Which garbage `collectGarbage` looks for, and whether it erases it. */
export interface CollectionOptions {
  /** `deleted` lists only what deletes and erasures left. `all` lists the bucket, for orphans too. */
  scope: 'deleted' | 'all';
  /** Without it, nothing is written or removed. */
  apply: boolean;
  /** How long garbage lies before it goes. Default: 86,400. */
  graceSecs?: number | undefined;
  /** Once it fires, no further hash is begun. */
  signal?: AbortSignal;
  /** The most hashes that are tallied at a time. A tenth as many are examined. Default: 1,000,000. */
  hashesInASlice?: number;
  onProgress?: (step: 'listed' | 'examined', count: number) => unknown;
}

/** What one run of `collectGarbage` found. */
export interface Collection {
  /** What was removed, or would be. */
  garbage: (Removal & { sha256: string; reason: Garbage['reason'] })[];
  /** Hashes that may hold garbage, and were written to within the grace period. */
  waiting: number;
  abandonedMarks: number;
  /** Links and parts of resumable uploads whose time has run out. */
  expired: number;
}

const olderThan = (secs: number): Collector['isAbandoned'] => {
  // A store's clock may run ahead, and no wait at all should not depend on it.
  const cutoff = secs === 0 ? Infinity : Date.now() - secs * 1000;
  return ({ modifiedAt }) => modifiedAt.getTime() <= cutoff;
};

async function secured(store: Store, garbage: Garbage): Promise<Garbage> {
  if (store.secure) await pMap(new Set(garbage.premises), (key) => store.secure?.(key), AT_ONCE);
  return garbage;
}

/** An upload claims and then looks for marks, so one of the two sees the other. */
async function collectUnderMark(collector: Collector, suspect: Suspect): Promise<Garbage> {
  const { store } = collector;
  // A mark that could never be removed would refuse this blob's uploads for good.
  await tryDeleting(store);
  const mark = KEYS.mark.key({ sha256: suspect.sha256, id: newId() });
  const garbage = await putEmpty(store, mark)
    .then(async () => secured(store, await garbageOf(collector, suspect)))
    .catch(async (error: unknown) => {
      await store.delete(mark).catch(() => undefined);
      throw error;
    });
  // If this fails the mark stays until it expires: a delete that timed out may still take effect.
  await removeInStages(store, garbage.contested);
  await store.delete(mark);
  return garbage;
}

async function collectHash(
  collector: Collector,
  suspect: Suspect,
  { apply, scope }: Pick<CollectionOptions, 'apply' | 'scope'>,
): Promise<Collection['garbage']> {
  const { store } = collector;
  // A first look without a mark, so that uploads of a blob that is in use are not held up.
  const expected = await garbageOf(collector, suspect);
  const [contested, spent] = await Promise.all([
    measure(store, expected.contested),
    measure(store, expected.spent),
  ]);
  let removal: Removal = contested;
  if (apply && contested.objects > 0) {
    const found = await collectUnderMark(collector, suspect);
    await removeInStages(store, found.spent);
    const left = await measure(store, contested.stages);
    removal = { objects: contested.objects - left.objects, bytes: contested.bytes - left.bytes };
  } else if (apply && spent.objects > 0) {
    await secured(store, expected);
    await removeInStages(store, spent.stages);
  }

  // Only a listing of the whole bucket shows every entry.
  if (apply && scope === 'all')
    for (const claim of expected.unlisted) await enterClaim(store, claim);

  const objects = removal.objects + spent.objects;
  const { sha256 } = suspect;
  return objects > 0 ? [{ sha256, reason: expected.reason, objects, bytes: removal.bytes }] : [];
}

/** In an outage the hashes under way are finished, so that they leave no mark behind. */
async function examineAll(
  suspects: readonly Suspect[],
  examine: (suspect: Suspect) => Promise<void>,
  signal?: AbortSignal,
): Promise<unknown[]> {
  const failures: unknown[] = [];
  let failuresInARow = 0;
  const attempt = async (suspect: Suspect): Promise<void> => {
    if (failuresInARow >= FAILURES_OF_AN_OUTAGE || signal?.aborted) return;
    try {
      await examine(suspect);
      failuresInARow = 0;
    } catch (error) {
      failures.push(error);
      failuresInARow += 1;
    }
  };
  await pMap(suspects, attempt, { concurrency: HASHES_AT_ONCE });
  return failures;
}

/** Erases now, without a grace period, those of these blobs that were deleted. */
export async function collectHashes(store: Store, hashes: ReadonlySet<string>): Promise<void> {
  const communities = await communitiesIn(store);
  const collector = { store, communities, isAbandoned: olderThan(LONGEST_WORK_SECS) };
  const examine = async (suspect: Suspect): Promise<void> => {
    await collectHash(collector, suspect, { apply: true, scope: 'deleted' });
  };
  const failures: unknown[] = [];
  for await (const suspects of listDeleted(store, {}, (sha256) => hashes.has(sha256)))
    failures.push(...(await examineAll(suspects, examine)));
  if (failures.length > 0) throw failures[0];
}

/** Safe beside any number of servers and other collectors. Rejects with `SweepError` or `StoreError`. */
export async function collectGarbage(
  store: Store,
  options: CollectionOptions,
): Promise<Collection> {
  const { scope, apply, graceSecs = DEFAULT_GRACE_SECS, signal, onProgress } = options;
  const isRipe = olderThan(graceSecs);
  const isAbandoned = olderThan(Math.max(graceSecs, LONGEST_WORK_SECS));
  const listing: Listing = { ...options, onProgress: (count) => onProgress?.('listed', count) };
  const collection: Collection = { garbage: [], waiting: 0, abandonedMarks: 0, expired: 0 };
  const failures: unknown[] = [];
  let examined = 0;

  if (apply) await upgradeHoldings(store, {}, signal);
  const slices = scope === 'all' ? listOutOfOrder(store, listing) : listDeleted(store, listing);
  for await (const suspects of slices) {
    const ripe = suspects.filter(({ listed }) => listed.every(isRipe));
    collection.waiting += suspects.length - ripe.length;
    if (ripe.length === 0) continue;
    const collector = { store, communities: await communitiesIn(store), isAbandoned };
    const examine = async (suspect: Suspect): Promise<void> => {
      collection.garbage.push(...(await collectHash(collector, suspect, options)));
      await onProgress?.('examined', (examined += 1));
    };
    failures.push(...(await examineAll(ripe, examine, signal)));
  }
  signal?.throwIfAborted();

  const marks = (await listKeys(store, KEYS.mark)).filter(isAbandoned);
  if (apply) await removeInStages(store, [marks.map(KEYS.mark.key)]);
  collection.abandonedMarks = marks.length;
  collection.expired = (await collectLinks(store, apply)) + (await collectParts(store, apply));
  if (failures.length > 0) throw failures[0];
  return collection;
}
