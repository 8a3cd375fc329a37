import { Audit, collectableHashOf, KEYS, pagesOf, type SweepOptions } from '@buzz/bucket-index';
import type { ListedObject, Store } from '../store.ts';
import { communitiesIn } from './bucket.ts';
import type { Suspect } from './garbage.ts';

/** The most hashes that are tallied at a time, at about 200 bytes each. */
const HASHES_IN_A_SLICE = 1_000_000;
const HEX_DIGITS = '0123456789abcdef';

export type Listing = Pick<SweepOptions, 'signal' | 'onProgress'> & { hashesInASlice?: number };

/** If a listing is cut short it throws, so nothing acts on a part. */
async function* objectsUnder(
  store: Store,
  prefixes: readonly string[],
  listing: Listing,
): AsyncGenerator<readonly ListedObject[]> {
  for (const prefix of prefixes)
    yield* pagesOf(store.list(prefix), { ...listing, maxObjects: Infinity });
}

async function listByHash(
  store: Store,
  prefixes: readonly string[],
  listing: Listing,
  isWanted: (sha256: string) => boolean,
): Promise<Suspect[]> {
  const byHash = new Map<string, ListedObject[]>();
  for await (const page of objectsUnder(store, prefixes, listing)) {
    for (const object of page) {
      const sha256 = collectableHashOf(object.key);
      if (!sha256 || !isWanted(sha256)) continue;
      // A copy, as a key that was sliced from its page would keep the whole page in memory.
      const kept = structuredClone(object);
      const listed = byHash.get(sha256);
      if (listed) listed.push(kept);
      else byHash.set(structuredClone(sha256), [kept]);
    }
  }
  return Array.from(byHash, ([sha256, listed]) => ({ sha256, listed }));
}

/** What deletes and erasures have left word of. */
export function listDeleted(store: Store, listing: Listing): Promise<Suspect[]> {
  return listByHash(store, [KEYS.release.prefix(), KEYS.erasure.prefix()], listing, () => true);
}

/** Where the keys of hashes with this start lie. Those that sort by owner have to be listed whole. */
async function prefixesOfSlice(store: Store, start: string): Promise<string[]> {
  if (start === '') return [''];
  const communities = await communitiesIn(store);
  const byHash = [KEYS.blob, KEYS.claim, KEYS.takedown, KEYS.erasure, KEYS.damage];
  return [
    ...byHash.map(({ prefix }) => prefix() + start),
    ...communities.map((community) => KEYS.sidecar.prefix({ community }) + start),
    ...[KEYS.entry, KEYS.holding, KEYS.release].map(({ prefix }) => prefix()),
  ];
}

/** Gives undefined as soon as the slice turns out too large. */
async function auditSlice(
  store: Store,
  prefixes: readonly string[],
  start: string,
  listing: Listing,
): Promise<Audit | undefined> {
  const audit = new Audit(start);
  for await (const page of objectsUnder(store, prefixes, listing)) {
    for (const { key } of page) audit.add(key);
    if (audit.hashes > (listing.hashesInASlice ?? HASHES_IN_A_SLICE)) return undefined;
  }
  return audit;
}

/**
 * Lists the bucket to learn which hashes are out of order, and again to keep only their keys.
 * A large bucket is taken in slices, by the first digits of the hash.
 */
export async function* listOutOfOrder(
  store: Store,
  listing: Listing,
  start = '',
): AsyncGenerator<Suspect[]> {
  const prefixes = await prefixesOfSlice(store, start);
  const audit = await auditSlice(store, prefixes, start, listing);
  if (!audit) for (const digit of HEX_DIGITS) yield* listOutOfOrder(store, listing, start + digit);
  else if (audit.hasSuspects())
    yield listByHash(store, prefixes, listing, (sha256) => audit.isSuspect(sha256));
}
