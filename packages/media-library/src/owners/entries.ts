import { countdownOf, KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import * as z from 'zod';
import { AT_ONCE, getJson, listKeys, putJson, type Listed } from '../objects.ts';
import { sidecarSchema } from '../sidecar.ts';
import type { Store } from '../store.ts';
import type { Claim } from './claims.ts';

/** A claim as a row of its owner's list. It is empty while its upload is under way. */
export type Entry = Parameters<typeof KEYS.entry.key>[0];

const contentSchema = z.object({
  name: z.string().optional(),
  /** With this copy, a list needs nothing else for the row. Without it, the blob is looked up. */
  sidecar: sidecarSchema.optional().catch(undefined),
});

export type EntryContent = z.output<typeof contentSchema>;

export const isFinished = (entry: Listed<Entry>): boolean => entry.bytes > 0;

/** Whether one of the releases is of this entry's claim, or of another in the same row. */
export function isReleased(entry: Entry, releases: readonly Claim[]): boolean {
  return releases.some(
    ({ id, community, owner, sha256 }) =>
      id === entry.id ||
      (community + owner + sha256 === entry.community + entry.owner + entry.sha256 &&
        countdownOf(decodeTime(id)) === entry.countdown),
  );
}

export function writeEntry(store: Store, entry: Entry, content: EntryContent): Promise<void> {
  return putJson(store, KEYS.entry.key(entry), content);
}

/** Of one blob's entries in one list, the one that was finished last speaks for all. */
export async function readEntries(
  store: Store,
  entries: readonly Listed<Entry>[],
): Promise<EntryContent> {
  const [latest] = entries.filter(isFinished).sort((a, b) => +b.modifiedAt - +a.modifiedAt);
  return (
    (latest && contentSchema.safeParse(await getJson(store, KEYS.entry.key(latest))).data) ?? {}
  );
}

/** Where a claim's entry is written. */
export const entryOf = ({ community, owner, sha256, ext, size, id }: Claim): Entry => ({
  community,
  owner,
  sha256,
  ext,
  size,
  id,
  countdown: countdownOf(decodeTime(id)),
});

/** The entries that stand where these claims, or releases, put their blob in their owner's list. */
export async function entriesBehind(
  store: Store,
  claims: readonly Claim[],
): Promise<Listed<Entry>[]> {
  const rows = new Map(
    claims.map(({ community, owner, sha256, id }) => {
      const row = { community, owner, sha256, countdown: countdownOf(decodeTime(id)) };
      return [KEYS.entry.prefix(row), row];
    }),
  );
  // In order, since a disk then need not read a large folder again for each row.
  const list = (row: Partial<Entry>): Promise<Listed<Entry>[]> =>
    listKeys(store, KEYS.entry, row, undefined, { after: '' });
  return (await pMap(rows.values(), list, AT_ONCE)).flat();
}

/**
 * Those of them that are these claims' own. They are first looked for by name, since a disk lists a row
 * by reading all of its 11 days. Only an upgrade, or a repair, may have put one in another claim's row.
 */
export async function entriesOf(store: Store, claims: readonly Claim[]): Promise<Listed<Entry>[]> {
  const byName = async (entry: Entry): Promise<Listed<Entry> | undefined> => {
    const info = await store.stat(KEYS.entry.key(entry));
    return info && { ...entry, modifiedAt: info.modifiedAt, bytes: info.size };
  };
  const named = await pMap(claims.map(entryOf), byName, AT_ONCE);
  const found = named.filter((entry) => entry !== undefined);
  const rows = new Set(claims.map(({ id }) => decodeTime(id)));
  if (found.length === claims.length || rows.size === 1) return found;
  const ids = new Set(claims.map(({ id }) => id));
  return (await entriesBehind(store, claims)).filter(({ id }) => ids.has(id));
}

/** Changes what the finished entries of these claims hold. */
export async function rewriteEntries(
  store: Store,
  claims: readonly Claim[],
  change: (content: EntryContent) => EntryContent,
): Promise<void> {
  const rewrite = async (entry: Listed<Entry>): Promise<void> => {
    const content = await readEntries(store, [entry]);
    await writeEntry(store, entry, change(content));
    // A delete may have come between. The entry would then be back without its claim.
    if (!(await store.stat(KEYS.claim.key(entry)))) await store.delete(KEYS.entry.key(entry));
  };
  await pMap((await entriesOf(store, claims)).filter(isFinished), rewrite, AT_ONCE);
}
