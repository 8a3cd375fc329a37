import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { newId } from '../ids.ts';
import { LONGEST_WORK_SECS } from '../claims.ts';
import { listKeys, putEmpty } from '../objects.ts';
import type { Store } from '../store.ts';
import { communitiesIn, measure, removeInStages, type Removal } from './bucket.ts';
import { garbageOf, type Collector, type Garbage, type Suspect } from './garbage.ts';
import { tryDeleting } from './probe.ts';
import { listDeleted, listOutOfOrder } from './suspects.ts';

export const DEFAULT_GRACE_SECS = 86_400;

const HASHES_AT_ONCE = 4;

/** Fewer may be the fault of single keys, which must not hold up the rest for ever. */
const FAILURES_OF_AN_OUTAGE = 8;

export interface CollectionOptions {
  /** `deleted` lists only what deletes and erasures left. `all` lists the bucket, for orphans too. */
  scope: 'deleted' | 'all';
  /** Without it, nothing is written or removed. */
  apply: boolean;
  /** How long garbage lies before it goes. Default: 86,400. */
  graceSecs?: number | undefined;
  /** Once it fires, no further hash is begun. */
  signal?: AbortSignal;
  onProgress?: (step: 'listed' | 'examined', count: number) => void;
}

export interface Collection {
  /** What was removed, or would be. */
  garbage: (Removal & { sha256: string; reason: Garbage['reason'] })[];
  /** Hashes that may hold garbage, and were written to within the grace period. */
  waiting: number;
  abandonedMarks: number;
}

const olderThan = (secs: number): Collector['isAbandoned'] => {
  // A store's clock may run ahead, and no wait at all should not depend on it.
  const cutoff = secs === 0 ? Infinity : Date.now() - secs * 1000;
  return ({ modifiedAt }) => modifiedAt.getTime() <= cutoff;
};

/** An upload claims and then looks for marks, so one of the two sees the other. */
async function collectUnderMark(collector: Collector, suspect: Suspect): Promise<Garbage> {
  const { store } = collector;
  // A mark that could never be removed would refuse this blob's uploads for good.
  await tryDeleting(store);
  const mark = KEYS.mark.key({ sha256: suspect.sha256, id: newId() });
  const garbage = await putEmpty(store, mark)
    .then(() => garbageOf(collector, suspect))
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
  apply: boolean,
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
  } else if (apply) await removeInStages(store, spent.stages);

  const objects = removal.objects + spent.objects;
  const { sha256 } = suspect;
  return objects > 0 ? [{ sha256, reason: expected.reason, objects, bytes: removal.bytes }] : [];
}

/** Safe beside any number of servers and other collectors. Rejects with `SweepError` or `StoreError`. */
export async function collectGarbage(
  store: Store,
  options: CollectionOptions,
): Promise<Collection> {
  const { scope, apply, graceSecs = DEFAULT_GRACE_SECS, signal, onProgress } = options;
  const isRipe = olderThan(graceSecs);
  const isAbandoned = olderThan(Math.max(graceSecs, LONGEST_WORK_SECS));

  const suspects = await (scope === 'all' ? listOutOfOrder : listDeleted)(store, {
    signal,
    onProgress: (count) => onProgress?.('listed', count),
  });
  const marks = (await listKeys(store, KEYS.mark)).filter(isAbandoned);
  if (apply) await removeInStages(store, [marks.map(KEYS.mark.key)]);

  const communities = suspects.length > 0 ? await communitiesIn(store) : [];
  const collection: Collection = { garbage: [], waiting: 0, abandonedMarks: marks.length };
  const failures: unknown[] = [];
  let failuresInARow = 0;
  let examined = 0;

  async function examine(suspect: Suspect): Promise<void> {
    if (!suspect.listed.every(isRipe)) collection.waiting += 1;
    else {
      const found = await collectHash({ store, communities, isAbandoned }, suspect, apply);
      collection.garbage.push(...found);
      failuresInARow = 0;
    }
  }

  // In an outage the hashes under way are finished, so that they leave no mark behind.
  await pMap(
    suspects,
    async (suspect) => {
      if (failuresInARow >= FAILURES_OF_AN_OUTAGE || signal?.aborted) return;
      await examine(suspect).catch((error: unknown) => {
        failures.push(error);
        failuresInARow += 1;
      });
      onProgress?.('examined', (examined += 1));
    },
    { concurrency: HASHES_AT_ONCE },
  );
  if (failures.length > 0) throw failures[0];
  signal?.throwIfAborted();
  return collection;
}
