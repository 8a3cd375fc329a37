import { Audit, collectableHashOf, KEYS, pagesOf, type SweepOptions } from '@buzz/bucket-index';
import pMap from 'p-map';
import { AT_ONCE } from '../objects.ts';
import { readSidecar } from '../sidecar.ts';
import type { ListedObject, Store } from '../store.ts';
import type { Suspect } from './garbage.ts';

type Listing = Omit<SweepOptions, 'maxObjects'>;

/** If a listing is cut short it throws, so nothing acts on a part. */
const pagesUnder = (
  store: Store,
  prefix: string,
  listing: Listing,
): AsyncIterable<readonly ListedObject[]> =>
  pagesOf(store.list(prefix), { ...listing, maxObjects: Infinity });

async function listByHash(
  store: Store,
  prefixes: readonly string[],
  listing: Listing,
  isWanted: (sha256: string) => boolean,
): Promise<Suspect[]> {
  const byHash = new Map<string, ListedObject[]>();
  for (const prefix of prefixes) {
    for await (const page of pagesUnder(store, prefix, listing)) {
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
  }
  return Array.from(byHash, ([sha256, listed]) => ({ sha256, listed }));
}

/** What deletes and erasures have left word of. */
export function listDeleted(store: Store, listing: Listing): Promise<Suspect[]> {
  return listByHash(store, [KEYS.release.prefix(), KEYS.erasure.prefix()], listing, () => true);
}

/** Lists the bucket to learn which hashes are out of order, and again to keep only their keys. */
export async function listOutOfOrder(store: Store, listing: Listing): Promise<Suspect[]> {
  const audit = new Audit();
  for await (const page of pagesUnder(store, '', listing))
    for (const { key } of page) audit.add(key);

  async function doubtIfDeleted({ key }: ListedObject): Promise<void> {
    const place = KEYS.sidecar.parse(key);
    if (!place || audit.isClaimed(place)) return;
    const sidecar = await readSidecar(store, place.community, place.sha256);
    if (typeof sidecar !== 'string' && sidecar.claimed) audit.doubt(place.sha256);
  }
  for await (const page of pagesUnder(store, KEYS.sidecar.prefix(), listing))
    await pMap(page, doubtIfDeleted, AT_ONCE);

  if (!audit.hasSuspects()) return [];
  return listByHash(store, [''], listing, (sha256) => audit.isSuspect(sha256));
}
