import { Audit, collectableHashOf, KEYS, pagesOf, Shortlist } from '@buzz/bucket-index';
import type { SweepOptions } from '@buzz/bucket-index';
import { copyOf } from '../objects.ts';
import type { ListedObject, ListOptions, Store } from '../store.ts';
import { communitiesIn } from './bucket.ts';
import type { Suspect } from './garbage.ts';

/** The most hashes that are tallied at a time, at about 200 bytes each. */
const HASHES_IN_A_SLICE = 1_000_000;
/** A hash whose keys are kept takes as much as this many tallies. */
const TALLIES_PER_SUSPECT = 10;
/** What stays of too many suspects. It leaves room, or they would be sorted again at each page. */
const KEPT_SHARE = 0.75;
const HEX_DIGITS = '0123456789abcdef';
const PAST_ALL_HASHES = 'g';

export type Listing = Pick<SweepOptions, 'signal' | 'onProgress'> & { hashesInASlice?: number };

/** Some folders of a store, to be listed. */
interface Search extends Listing {
  store: Store;
  prefixes: readonly string[];
}

/** If a listing is cut short it throws, so nothing acts on a part. */
async function* objectsUnder(
  { store, prefixes, signal, onProgress }: Search,
  options: ListOptions,
): AsyncGenerator<readonly ListedObject[]> {
  const whole = { signal, onProgress, maxObjects: Infinity };
  for (const prefix of prefixes) yield* pagesOf(store.list(prefix, undefined, options), whole);
}

/** The suspects with their keys. If they are too many, the higher hashes are left to another listing. */
async function* listByHash(
  search: Search,
  isSuspect: (sha256: string) => boolean,
): AsyncGenerator<Suspect[]> {
  const most = Math.ceil((search.hashesInASlice ?? HASHES_IN_A_SLICE) / TALLIES_PER_SUSPECT);
  for (let from = '', end = ''; from !== PAST_ALL_HASHES; from = end) {
    end = PAST_ALL_HASHES;
    const wantedHashOf = (key: string): string | undefined => {
      const sha256 = collectableHashOf(key);
      return sha256 && sha256 >= from && sha256 < end && isSuspect(sha256) ? sha256 : undefined;
    };
    const isWanted = (key: string): boolean => wantedHashOf(key) !== undefined;
    const byHash = new Map<string, ListedObject[]>();
    for await (const page of objectsUnder(search, { isWanted })) {
      for (const { key, size, modifiedAt } of page) {
        const sha256 = wantedHashOf(key);
        if (!sha256) continue;
        const kept = { key: copyOf(key), size, modifiedAt };
        const listed = byHash.get(sha256);
        if (listed) listed.push(kept);
        else byHash.set(copyOf(sha256), [kept]);
      }
      if (byHash.size <= most) continue;
      const putOff = [...byHash.keys()].sort().slice(Math.ceil(KEPT_SHARE * most));
      for (const sha256 of putOff) byHash.delete(sha256);
      end = putOff[0] ?? end;
    }
    yield Array.from(byHash, ([sha256, listed]) => ({ sha256, listed }));
  }
}

/** What deletes and erasures have left word of. */
export function listDeleted(
  store: Store,
  listing: Listing,
  isWanted: (sha256: string) => boolean = () => true,
): AsyncGenerator<Suspect[]> {
  const prefixes = [KEYS.release.prefix(), KEYS.erasure.prefix()];
  return listByHash({ store, prefixes, ...listing }, isWanted);
}

/** Gives undefined as soon as the slice turns out too large. */
async function auditOf(search: Search, start = ''): Promise<Audit | undefined> {
  const audit = new Audit(start);
  for await (const page of objectsUnder(search, { isBare: true })) {
    for (const { key } of page) audit.add(key);
    if (audit.hashes > (search.hashesInASlice ?? HASHES_IN_A_SLICE)) return undefined;
  }
  return audit;
}

/** Lists each key once: those that sort by hash in slices, and then those that sort by owner. */
async function shortlistOf(search: Search): Promise<Shortlist> {
  const shortlist = new Shortlist();
  const communities = await communitiesIn(search.store);
  const byHash = [
    ...[KEYS.blob, KEYS.claim, KEYS.takedown, KEYS.erasure, KEYS.damage].map((one) => one.prefix()),
    ...communities.map((community) => KEYS.sidecar.prefix({ community })),
  ];
  const addSlicesOf = async (start: string): Promise<void> => {
    for (const digit of HEX_DIGITS) {
      const prefixes = byHash.map((folder) => folder + start + digit);
      const audit = await auditOf({ ...search, prefixes }, start + digit);
      if (audit) shortlist.addSlice(audit);
      else await addSlicesOf(start + digit);
    }
  };
  await addSlicesOf('');
  const prefixes = [KEYS.entry, KEYS.holding, KEYS.release].map((one) => one.prefix());
  for await (const page of objectsUnder({ ...search, prefixes }, { isBare: true }))
    for (const { key } of page) shortlist.add(key);
  return shortlist;
}

function isOutOfOrder({ listed }: Suspect): boolean {
  const audit = new Audit();
  for (const { key } of listed) audit.add(key);
  return audit.hasSuspects();
}

/** Lists the bucket to learn which hashes are out of order, and again to keep only their keys. */
export async function* listOutOfOrder(store: Store, listing: Listing): AsyncGenerator<Suspect[]> {
  const search = { store, prefixes: [''], ...listing };
  const verdict = (await auditOf(search)) ?? (await shortlistOf(search));
  if (!verdict.hasSuspects()) return;
  for await (const suspects of listByHash(search, (sha256) => verdict.isSuspect(sha256)))
    yield verdict instanceof Shortlist ? suspects.filter(isOutOfOrder) : suspects;
}
