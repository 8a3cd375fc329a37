import { blobKey, classifyKey, KEYS, NOBODY, pagesOf, thumbKey } from '@buzz/bucket-index';
import { createHash } from 'node:crypto';
import pMap from 'p-map';
import { AT_ONCE, hasKey, keysOf, listKeys, putEmpty, putJson, type Listed } from '../objects.ts';
import { claimForNobody, hasLostClaims, isUnclaimed, type Place } from '../owners/claims.ts';
import { isFinished, isReleased, readEntries, type Entry } from '../owners/entries.ts';
import { readSidecar } from '../sidecar.ts';
import type { ListedObject, Store } from '../store.ts';
import { isErased } from './takedown.ts';

const BLOBS_AT_ONCE = 8;

type BlobProblem = 'wrong_hash' | 'unreadable';

/** Nobody deleted the blob, but this part of it is gone, so it is not served. */
type Loss = 'lost_claims' | 'lost_sidecar';

/** One object that is not as it should be. */
export interface Damage {
  key: string;
  problem: BlobProblem | 'missing' | Loss;
}

/** How much `verifyStore` hashed, and what it found wrong. */
export interface Verification {
  blobs: number;
  bytes: number;
  damage: Damage[];
}

interface VerifyOptions {
  onProgress?: (blobs: number) => unknown;
}

async function problemOfBlob(
  store: Store,
  key: string,
  sha256: string,
): Promise<BlobProblem | undefined> {
  const hash = createHash('sha256');
  try {
    const stream: AsyncIterable<Uint8Array> | undefined = await store.get(key);
    if (!stream) return undefined;
    for await (const chunk of stream) hash.update(chunk);
  } catch {
    return 'unreadable';
  }
  return hash.digest('hex') === sha256 ? undefined : 'wrong_hash';
}

/** Either note makes the next upload write the blob again. A failed read proves nothing, so its note is empty. */
function noteDamage(store: Store, note: string, problem: BlobProblem): Promise<void> {
  return problem === 'wrong_hash' ? putJson(store, note, { problem }) : putEmpty(store, note);
}

/** A finished entry outlives a copy that skips files, and says whose claim or which sidecar is missing. */
async function lossBehind(store: Store, entry: Listed<Entry>): Promise<Loss | undefined> {
  const { community, owner, sha256 } = entry;
  if (!isFinished(entry)) return undefined;
  const hasClaim = await hasKey(store, KEYS.claim, { sha256, community, owner });
  const hasSidecar = async (): Promise<boolean> =>
    (await store.stat(KEYS.sidecar.key(entry))) !== undefined;
  if (hasClaim && (await hasSidecar())) return undefined;

  const releases = await pMap([owner, NOBODY], (releasedBy) =>
    listKeys(store, KEYS.release, { community, owner: releasedBy, sha256 }),
  );
  // The second look at the sidecar passes over an upload or a collection that was under way.
  const isLost =
    !isReleased(entry, releases.flat()) &&
    hasClaim !== (await hasSidecar()) &&
    !(await isErased(store, sha256)) &&
    (await store.stat(KEYS.entry.key(entry))) !== undefined;
  if (!isLost) return undefined;
  return hasClaim ? 'lost_sidecar' : 'lost_claims';
}

/** The blobs that wait for a collector, so that each need not be searched for among the releases. */
async function deletedPlaces(store: Store): Promise<(place: Place) => boolean> {
  const places = new Set<string>();
  for await (const { community, sha256 } of keysOf(store, KEYS.release))
    places.add(community + sha256);
  return ({ community, sha256 }) => places.has(community + sha256);
}

/** What a sidecar promises and the store lacks. */
async function damageBehind(
  store: Store,
  key: string,
  place: Place,
  wasDeleted: (place: Place) => boolean,
): Promise<Damage[]> {
  const { community, sha256 } = place;
  const sidecar = await readSidecar(store, community, sha256);
  if (sidecar === 'absent') return [];
  if (sidecar === 'unreadable') return [{ key, problem: 'unreadable' }];

  const damage: Damage[] = [];
  if (await isUnclaimed(store, { community, sha256 }, sidecar)) {
    if (wasDeleted(place) || !(await hasLostClaims(store, place))) return [];
    if (await isErased(store, sha256)) return [];
    damage.push({ key, problem: 'lost_claims' });
  }
  const [blob, thumbnail] = [blobKey(sha256, sidecar.ext), thumbKey(sha256)];
  if (!(await store.stat(blob))) damage.push({ key: blob, problem: 'missing' });
  if (sidecar.thumb_url && !(await store.stat(thumbnail))?.size)
    damage.push({ key: thumbnail, problem: 'missing' });
  return damage;
}

/**
 * Reads every blob, sidecar and entry. It removes no bytes, since an upload may just have repaired them,
 * but leaves a note that hides wrong bytes and makes the next upload write them again.
 */
export async function verifyStore(
  store: Store,
  { onProgress }: VerifyOptions = {},
): Promise<Verification> {
  const noted = new Set((await listKeys(store, KEYS.damage)).map(KEYS.damage.key));
  const wasDeleted = await deletedPlaces(store);
  const found = new Map<string, Damage>();
  const totals = { blobs: 0, bytes: 0 };

  async function verify({ key, size, modifiedAt }: ListedObject): Promise<Damage[]> {
    const entry = KEYS.entry.parse(key);
    const loss = entry && (await lossBehind(store, { ...entry, modifiedAt, bytes: size }));
    if (loss) return [{ key: KEYS.sidecar.key(entry), problem: loss }];
    const known = classifyKey(key);
    if (known.class === 'sidecar') return damageBehind(store, key, known, wasDeleted);
    if (known.class !== 'blob') return [];

    const read = (): Promise<BlobProblem | undefined> => problemOfBlob(store, key, known.sha256);
    const note = KEYS.damage.key(known);
    // A second reading tells damage from a connection that broke.
    const seen = (await read()) && (await read());
    if (seen) await noteDamage(store, note, seen);
    // An upload may have repaired it just before the note, which would hide sound bytes.
    const problem = seen && (await read());
    if (!problem && (seen || noted.has(note))) await store.delete(note);
    totals.bytes += size;
    totals.blobs += 1;
    await onProgress?.(totals.blobs);
    return problem ? [{ key, problem }] : [];
  }

  for await (const page of pagesOf(store.list(''), { maxObjects: Infinity })) {
    const damaged = await pMap(page, verify, { concurrency: BLOBS_AT_ONCE });
    for (const damage of damaged.flat()) found.set(damage.key, damage);
  }
  return { ...totals, damage: [...found.values()].sort((a, b) => (a.key < b.key ? -1 : 1)) };
}

/**
 * Makes the blobs whose claims are lost readable again. Each goes back to its owners if their lists
 * have survived, and is kept without an owner if not. A lost sidecar is rewritten from its copy in a list.
 */
export async function restoreClaims(store: Store): Promise<{ owned: number; ownerless: number }> {
  const restored = { owned: 0, ownerless: 0 };
  const restoreEntry = async (entry: Listed<Entry>): Promise<void> => {
    const loss = await lossBehind(store, entry);
    const { sidecar } = loss === 'lost_sidecar' ? await readEntries(store, [entry]) : {};
    if (sidecar) await putJson(store, KEYS.sidecar.key(entry), sidecar);
    else if (loss === 'lost_claims') await putEmpty(store, KEYS.claim.key(entry));
    else return;
    restored.owned += 1;
  };
  await pMap(keysOf(store, KEYS.entry), restoreEntry, AT_ONCE);

  const wasDeleted = await deletedPlaces(store);
  const restorePlace = async ({ community, sha256 }: Place): Promise<void> => {
    const place = { community, sha256 };
    const sidecar = await readSidecar(store, community, sha256);
    if (typeof sidecar === 'string' || wasDeleted(place)) return;
    if (!(await isUnclaimed(store, place, sidecar)) || !(await hasLostClaims(store, place))) return;
    await claimForNobody(store, place, sidecar);
    restored.ownerless += 1;
  };
  await pMap(keysOf(store, KEYS.sidecar), restorePlace, AT_ONCE);
  return restored;
}
