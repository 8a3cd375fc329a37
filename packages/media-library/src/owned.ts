import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import type { Claim } from './claims.ts';
import { describeBlob, type BlobDescriptor } from './descriptor.ts';
import { AT_ONCE, hasKey, listKeys } from './objects.ts';
import { RequestRefused } from './refused.ts';
import { readSidecar } from './sidecar.ts';
import type { Store } from './store.ts';
import type { Community } from './upload/request.ts';

/** BUD-12's query. Dates are Unix seconds, and both are included. */
export interface ListQuery {
  /** The hash of the last blob of the page before. It may have been deleted since. */
  cursor?: string | undefined;
  /** Default: all. */
  limit?: number | undefined;
  since?: number | undefined;
  until?: number | undefined;
}

const BATCH = 1000;

const uploadedAt = ({ id }: Claim): number => Math.floor(decodeTime(id) / 1000);

/** ULIDs sort by their time. */
const oldestFirst = (a: Claim, b: Claim): number => (a.id < b.id ? -1 : 1);

/** Each blob once, newest first. Uploading a blob again does not move it. */
function inListOrder(holdings: Claim[]): Claim[] {
  const firstUploads = new Map<string, Claim>();
  for (const holding of holdings.sort(oldestFirst)) {
    if (!firstUploads.has(holding.sha256)) firstUploads.set(holding.sha256, holding);
  }
  return [...firstUploads.values()].reverse();
}

/** Where a deleted blob stood, so that a client can delete as it pages. */
async function formerPlace(store: Store, blob: Partial<Claim>): Promise<Claim> {
  const [place] = (await listKeys(store, KEYS.release, blob)).sort(oldestFirst);
  if (place) return place;
  throw new RequestRefused('unknown_cursor', 'The cursor is not in this list. Start without one.');
}

/** A holding is only a pointer: the upload may have failed, or the blob be taken down. */
async function describeIfReadable(
  store: Store,
  baseUrl: string,
  holding: Claim,
): Promise<BlobDescriptor | undefined> {
  const { sha256, community, owner } = holding;
  const [sidecar, isOwned, isTakenDown] = await Promise.all([
    readSidecar(store, community, sha256),
    hasKey(store, KEYS.claim, { sha256, community, owner }),
    hasKey(store, KEYS.takedown, { sha256 }),
  ]);
  if (typeof sidecar === 'string' || !isOwned || isTakenDown) return undefined;
  return describeBlob(baseUrl, sha256, sidecar, uploadedAt(holding));
}

export async function listOwned(
  store: Store,
  { id: community, baseUrl }: Community,
  owner: string,
  { cursor, limit = Infinity, since = 0, until = Infinity }: ListQuery,
): Promise<BlobDescriptor[]> {
  const all = inListOrder(await listKeys(store, KEYS.holding, { community, owner }));
  const last =
    cursor === undefined
      ? undefined
      : (all.find(({ sha256 }) => sha256 === cursor) ??
        (await formerPlace(store, { community, owner, sha256: cursor })));
  const wanted = all.filter((holding) => {
    const date = uploadedAt(holding);
    return (!last || holding.id < last.id) && date >= since && date <= until;
  });

  const page: BlobDescriptor[] = [];
  for (let next = 0; next < wanted.length && page.length < limit;) {
    const batch = wanted.slice(next, next + Math.min(BATCH, limit - page.length));
    const described = await pMap(batch, (one) => describeIfReadable(store, baseUrl, one), AT_ONCE);
    page.push(...described.filter((descriptor) => descriptor !== undefined));
    next += batch.length;
  }
  return page;
}
