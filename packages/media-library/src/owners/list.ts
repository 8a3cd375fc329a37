import { countdownOf, KEYS, timeOfCountdown } from '@buzz/bucket-index';
import pMap from 'p-map';
import { describeBlob, type BlobDescriptor } from '../descriptor.ts';
import { isTakenDown } from '../look-up.ts';
import {
  AT_ONCE,
  copyOf,
  hasKey,
  listInOrder,
  listKeys,
  parseListed,
  type Listed,
} from '../objects.ts';
import { boundedMap } from '../recent.ts';
import { RequestRefused } from '../refused.ts';
import { readSidecar, type Sidecar } from '../sidecar.ts';
import { DEFAULT_PAGE_SIZE, type Store } from '../store.ts';
import type { Community } from '../upload/request.ts';
import { countdownOfFirst, firstTimeOf, type Ownership } from './claims.ts';
import { entriesOf, readEntries, type Entry } from './entries.ts';

/** BUD-12's query. Dates are Unix seconds, and both are included. */
export interface ListQuery {
  /** The hash of the last blob of the page before. It may have been deleted since. */
  cursor?: string | undefined;
  /** Default: all. */
  limit?: number | undefined;
  since?: number | undefined;
  until?: number | undefined;
}

/** The entries of one blob. There are several if it was sent twice at once. */
type Row = [Listed<Entry>, ...Listed<Entry>[]];

type List = Pick<Entry, 'community' | 'owner'>;

/** So that a few rows that turn out hidden do not cost another listing. */
const SPARE_ENTRIES = 8;

const MAX_REMEMBERED_ENDS = 10_000;

const secondsOf = (ms: number): number => Math.floor(ms / 1000);

/** The sidecar, if this owner holds the blob and the community may read it. */
async function sidecarIfOwned(store: Store, ownership: Ownership): Promise<Sidecar | undefined> {
  const [sidecar, isOwned, isDown] = await Promise.all([
    readSidecar(store, ownership.community, ownership.sha256),
    hasKey(store, KEYS.claim, ownership),
    isTakenDown(store, ownership),
  ]);
  return typeof sidecar === 'string' || !isOwned || isDown ? undefined : sidecar;
}

async function describeRow(store: Store, baseUrl: string, row: Row): Promise<BlobDescriptor[]> {
  const [{ community, owner, sha256, countdown }] = row;
  const { name, sidecar: copy } = await readEntries(store, row);
  const sidecar = copy ?? (await sidecarIfOwned(store, { community, owner, sha256 }));
  const uploaded = secondsOf(timeOfCountdown(countdown));
  return sidecar ? [describeBlob(baseUrl, sha256, sidecar, { uploaded, name })] : [];
}

/** Where a blob stands in a list. A deleted blob keeps its place, so a client can delete as it pages. */
async function countdownOfCursor(store: Store, blob: Ownership): Promise<string> {
  const claims = await listKeys(store, KEYS.claim, blob);
  const places = claims.length > 0 ? claims : await listKeys(store, KEYS.release, blob);
  if (places.length > 0) return countdownOfFirst(places);
  throw new RequestRefused('unknown_cursor', 'The cursor is not in this list.');
}

async function* rowsAfter(
  store: Store,
  list: List,
  key: string,
  { limit = Infinity, since = 0, until = Infinity }: ListQuery,
): AsyncGenerator<Row, undefined> {
  const pageSize = Math.min(DEFAULT_PAGE_SIZE, limit + SPARE_ENTRIES);
  const byDate = KEYS.entry.prefix({ ...list, countdown: countdownOf(until * 1000 + 999) });
  const after = key > byDate ? key : byDate;
  let row: Row | undefined;
  for await (const object of listInOrder(store, KEYS.entry.prefix(list), after, pageSize)) {
    const entry = parseListed(KEYS.entry, object);
    if (!entry) continue;
    if (timeOfCountdown(entry.countdown) < since * 1000) break;
    if (row?.[0].sha256 === entry.sha256) row.push(entry);
    else {
      if (row) yield row;
      row = [entry];
    }
  }
  if (row) yield row;
}

/** Owners' lists, a page at a time. */
export class Pages {
  readonly #store: Store;
  /** The countdown of each page's last row. A cursor is only a hash, which takes a request to place. */
  readonly #ends = boundedMap<string>(MAX_REMEMBERED_ENDS);

  constructor(store: Store) {
    this.#store = store;
  }

  /** Newest first. It costs one listing and one read a row, and a cursor from elsewhere one look more. */
  async read(
    { id: community, baseUrl }: Community,
    owner: string,
    query: ListQuery,
  ): Promise<BlobDescriptor[]> {
    const { limit = Infinity } = query;
    const page = new Map<string, BlobDescriptor>();
    const batch: Row[] = [];
    const describeBatch = async (): Promise<void> => {
      const rows = await pMap(batch, (row) => describeRow(this.#store, baseUrl, row), AT_ONCE);
      for (const descriptor of rows.flat()) page.set(descriptor.sha256, descriptor);
    };
    for await (const row of this.#rowsOf({ community, owner }, query)) {
      if (batch.push(row) < Math.min(DEFAULT_PAGE_SIZE, limit - page.size)) continue;
      await describeBatch();
      batch.length = 0;
      if (page.size < limit) continue;
      const [{ sha256, countdown }] = row;
      this.#ends.set(copyOf(community + owner + sha256), copyOf(countdown));
      break;
    }
    await describeBatch();
    return [...page.values()].slice(0, limit);
  }

  async *#rowsOf(list: List, query: ListQuery): AsyncGenerator<Row, undefined> {
    const [store, { cursor }] = [this.#store, query];
    if (cursor === undefined) return yield* rowsAfter(store, list, '', query);

    const blob = { ...list, sha256: cursor };
    const rowAt = (countdown: string): string => KEYS.entry.prefix({ ...blob, countdown });
    const remembered = this.#ends.get(list.community + list.owner + cursor);
    if (remembered !== undefined) {
      // The listing starts with the cursor's own row, which shows that it has not moved.
      const rows = rowsAfter(store, list, rowAt(remembered), query);
      const [first] = (await rows.next()).value ?? [];
      if (first?.sha256 === cursor && first.countdown === remembered) return yield* rows;
    }
    return yield* rowsAfter(store, list, `${rowAt(await countdownOfCursor(store, blob))}~`, query);
  }
}

/** One row of a list, checked against all that a read needs of its owner and its community. */
export async function findOwned(
  store: Store,
  { id: community, baseUrl }: Community,
  { owner, sha256 }: Pick<Ownership, 'owner' | 'sha256'>,
): Promise<BlobDescriptor | undefined> {
  const [claims, sidecar, isDown] = await Promise.all([
    listKeys(store, KEYS.claim, { sha256, community, owner }),
    readSidecar(store, community, sha256),
    isTakenDown(store, { community, sha256 }),
  ]);
  if (claims.length === 0 || typeof sidecar === 'string' || isDown) return undefined;
  const { name } = await readEntries(store, await entriesOf(store, claims));
  return describeBlob(baseUrl, sha256, sidecar, { uploaded: secondsOf(firstTimeOf(claims)), name });
}
