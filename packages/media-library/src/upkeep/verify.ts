import { blobKey, classifyKey, KEYS, pagesOf, thumbKey } from '@buzz/bucket-index';
import { createHash } from 'node:crypto';
import pMap from 'p-map';
import { isDeleted } from '../claims.ts';
import { noteDamage, type BlobProblem } from '../damage.ts';
import { listKeys } from '../objects.ts';
import { readSidecar } from '../sidecar.ts';
import type { ListedObject, Store } from '../store.ts';

const BLOBS_AT_ONCE = 8;

export interface Damage {
  key: string;
  problem: BlobProblem | 'missing';
}

export interface Verification {
  blobs: number;
  bytes: number;
  damage: Damage[];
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

/** What a sidecar promises and the store lacks. */
async function damageBehind(
  store: Store,
  key: string,
  { community, sha256 }: { community: string; sha256: string },
): Promise<Damage[]> {
  const sidecar = await readSidecar(store, community, sha256);
  if (sidecar === 'absent') return [];
  if (sidecar === 'unreadable') return [{ key, problem: 'unreadable' }];

  const damage: Damage[] = [];
  const [blob, thumbnail] = [blobKey(sha256, sidecar.ext), thumbKey(sha256)];
  if (!(await store.stat(blob))) damage.push({ key: blob, problem: 'missing' });
  if (sidecar.thumb_url && !(await store.stat(thumbnail))?.size)
    damage.push({ key: thumbnail, problem: 'missing' });
  return damage.length > 0 && (await isDeleted(store, community, sha256, sidecar)) ? [] : damage;
}

/**
 * Reads every blob and sidecar. It removes no bytes, since an upload may just have repaired them,
 * but leaves a note that hides wrong bytes and makes the next upload write them again.
 */
export async function verifyStore(
  store: Store,
  { onProgress }: { onProgress?: (blobs: number) => void } = {},
): Promise<Verification> {
  const noted = new Set((await listKeys(store, KEYS.damage)).map(KEYS.damage.key));
  const found = new Map<string, Damage>();
  const totals = { blobs: 0, bytes: 0 };

  async function verify({ key, size }: ListedObject): Promise<Damage[]> {
    const known = classifyKey(key);
    if (known.class === 'sidecar') return damageBehind(store, key, known);
    if (known.class !== 'blob') return [];

    const read = (): Promise<BlobProblem | undefined> => problemOfBlob(store, key, known.sha256);
    // A second reading tells damage from a connection that broke.
    const seen = (await read()) && (await read());
    if (seen) await noteDamage(store, known, seen);
    // An upload may have repaired it just before the note, which would hide sound bytes.
    const problem = seen && (await read());
    const note = KEYS.damage.key(known);
    if (!problem && (seen || noted.has(note))) await store.delete(note);
    totals.bytes += size;
    totals.blobs += 1;
    onProgress?.(totals.blobs);
    return problem ? [{ key, problem }] : [];
  }

  for await (const page of pagesOf(store.list(''), { maxObjects: Infinity })) {
    const damaged = await pMap(page, verify, { concurrency: BLOBS_AT_ONCE });
    for (const damage of damaged.flat()) found.set(damage.key, damage);
  }
  return { ...totals, damage: [...found.values()].sort((a, b) => (a.key < b.key ? -1 : 1)) };
}
