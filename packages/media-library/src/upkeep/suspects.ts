import { classifyKey, KEYS, pagesOf, type SweepOptions } from '@buzz/bucket-index';
import { readSidecar } from '../sidecar.ts';
import type { ListedObject, Store } from '../store.ts';
import type { Suspect } from './garbage.ts';

/** The operator's evidence, which no collector removes. */
const KEPT = [KEYS.record, KEYS.attempt, KEYS.report];

/** Groups whole listings by hash. If any is cut short it throws, so nothing acts on a part. */
export async function listByHash(
  store: Store,
  prefixes: readonly string[],
  options: SweepOptions,
): Promise<Suspect[]> {
  const byHash = new Map<string, ListedObject[]>();
  for (const prefix of prefixes) {
    for await (const page of pagesOf(store.list(prefix), options)) {
      for (const object of page) {
        const known = classifyKey(object.key);
        if (known.class === 'unknown' || KEPT.some(({ parse }) => parse(object.key))) continue;
        const listed = byHash.get(known.sha256);
        if (listed) listed.push(object);
        else byHash.set(known.sha256, [object]);
      }
    }
  }
  return Array.from(byHash, ([sha256, listed]) => ({ sha256, listed }));
}

/** Spares the requests for a hash that a listing of the whole bucket shows to be in order. */
export async function looksSound(store: Store, { sha256, listed }: Suspect): Promise<boolean> {
  const all = <Parts>(layout: { parse: (key: string) => Parts | undefined }): Parts[] =>
    listed.flatMap(({ key }) => layout.parse(key) ?? []);
  const [claims, takedowns] = [all(KEYS.claim), all(KEYS.takedown)];
  if (takedowns.length + all(KEYS.mark).length === listed.length) return true;

  const served = new Set(all(KEYS.sidecar).map(({ community }) => community));
  const claimed = new Set(claims.map(({ community }) => community));
  const ids = new Set(claims.map(({ id }) => id));
  const hasLeftovers =
    served.size === 0 ||
    all(KEYS.release).length + all(KEYS.erasure).length > 0 ||
    takedowns.some(({ mode }) => mode === 'erased') ||
    claims.some(({ community }) => !served.has(community)) ||
    all(KEYS.holding).some(({ id }) => !ids.has(id));
  if (hasLeftovers) return false;

  for (const community of [...served].filter((one) => !claimed.has(one))) {
    const sidecar = await readSidecar(store, community, sha256);
    if (typeof sidecar !== 'string' && sidecar.claimed) return false;
  }
  return true;
}
