import { isCommunityId, KEYS, NOBODY, sidecarKey } from '@buzz/bucket-index';
import pMap from 'p-map';
import * as z from 'zod';
import { AT_ONCE, getJson, listKeys, newId, objectsOf, putEmpty, putJson } from '../objects.ts';
import type { Claim, Place } from '../owners/claims.ts';
import { entriesBehind, entriesOf, isFinished, rewriteEntries } from '../owners/entries.ts';
import { endLinks } from '../team/links.ts';
import type { Store } from '../store.ts';
import {
  communitiesIn,
  isContent,
  measure,
  removeInStages,
  type Removal,
  type Stages,
} from './bucket.ts';

/** A blob that the operator or an admin has hidden or erased. */
export interface Takedown {
  sha256: string;
  takenDownAt: Date;
  isErased: boolean;
  /** The one community whose admin hid it. Without it, it is hidden in all. */
  community?: string;
  reason: string;
  /** The uploads that it has refused, as they were recorded. */
  attempts: { at: Date; uploader: string; host: string; ip?: string | undefined }[];
}

const takedownSchema = z.object({ reason: z.string() });
const attemptSchema = z.object({
  uploader_npub: z.string(),
  community_host: z.string(),
  ip: z.string().optional(),
});

export async function isErased(store: Store, sha256: string): Promise<boolean> {
  return (await listKeys(store, KEYS.takedown, { sha256 })).some(({ mode }) => mode === 'erased');
}

/** Everything of a blob, whoever holds it. Its records and reports stay. */
export async function everythingOf(
  store: Store,
  sha256: string,
  communities: readonly string[],
): Promise<Stages> {
  const content: string[] = [];
  for (const layout of [KEYS.blob, KEYS.damage]) {
    for await (const { key } of objectsOf(store.list(layout.prefix({ sha256 })))) content.push(key);
  }
  const claims = await listKeys(store, KEYS.claim, { sha256 });
  return [
    communities.map((community) => sidecarKey(community, sha256)),
    content.filter(isContent),
    // A claim is the only way to find its entry, so here it goes last.
    (await entriesBehind(store, claims)).map(KEYS.entry.key),
    claims.map(KEYS.claim.key),
  ];
}

async function endLinksOf(store: Store, claims: readonly Claim[]): Promise<void> {
  await pMap(
    claims,
    ({ community, owner, sha256 }) => endLinks(store, { community, owner, sha256 }),
    AT_ONCE,
  );
}

/** Makes these owners' lists look the blob up, and ends their links. */
async function withdrawFromOwners(store: Store, claims: readonly Claim[]): Promise<void> {
  await rewriteEntries(store, claims, ({ name }) => ({ name }));
  await endLinksOf(store, claims);
}

/** An upload that is past its last check may yet write its entry, which a collector then finds by the release. */
async function releaseIfUnderWay(store: Store, claim: Claim): Promise<void> {
  if (claim.owner === NOBODY || (await entriesOf(store, [claim])).some(isFinished)) return;
  await putEmpty(store, KEYS.release.key(claim));
}

/** An admin's takedown, which holds in one community. */
export async function hideIn(store: Store, place: Place, reason: string): Promise<void> {
  const key = KEYS.takedown.key({ ...place, id: newId(), mode: place.community });
  await putJson(store, key, { reason });
  await withdrawFromOwners(store, await listKeys(store, KEYS.claim, place));
}

/**
 * Hides a blob in every community, on every server within 5 s, and refuses it from now on.
 * It resolves to what the store held of the blob, which with `erase` is gone.
 */
export async function takeDown(
  store: Store,
  sha256: string,
  { erase = false, reason = '' } = {},
): Promise<Removal> {
  // Each has a key of its own, so that an undo that is under way cannot remove it.
  const key = KEYS.takedown.key({ sha256, id: newId(), mode: erase ? 'erased' : 'hidden' });
  if (erase) await putEmpty(store, KEYS.erasure.key({ sha256 }));
  await putJson(store, key, { reason });
  const claims = await listKeys(store, KEYS.claim, { sha256 });
  // An erasure removes the entries. Writing them first could bring back one that a collector has removed.
  await (erase ? endLinksOf : withdrawFromOwners)(store, claims);
  // Before the listing, so that each entry is either in that or has a release.
  if (erase) await pMap(claims, (claim) => releaseIfUnderWay(store, claim), AT_ONCE);

  const everything = await everythingOf(store, sha256, await communitiesIn(store));
  const { stages, ...held } = await measure(store, everything);
  if (!erase) return held;
  await removeInStages(store, stages);
  // An entry may have been written while its claim was still there.
  await removeInStages(store, [(await entriesBehind(store, claims)).map(KEYS.entry.key)]);
  return held;
}

/** Undoes all takedowns of a blob, or only those by the admins of one community. Its links stay ended. */
export async function undoTakedown(
  store: Store,
  sha256: string,
  community?: string,
): Promise<'undone' | 'not_taken_down' | 'erased'> {
  const all = await listKeys(store, KEYS.takedown, { sha256 });
  const takedowns = all.filter(({ mode }) => mode === (community ?? mode));
  if (takedowns.length === 0) return 'not_taken_down';
  if (takedowns.some(({ mode }) => mode === 'erased')) return 'erased';
  await removeInStages(store, [takedowns.map(KEYS.takedown.key)]);
  return 'undone';
}

async function attemptsAt(store: Store, sha256: string): Promise<Takedown['attempts']> {
  const attempts = await listKeys(store, KEYS.attempt, { sha256 });
  return pMap(
    attempts.sort((a, b) => (a.id < b.id ? -1 : 1)),
    async (attempt) => {
      const { data } = attemptSchema.safeParse(await getJson(store, KEYS.attempt.key(attempt)));
      const { uploader_npub: uploader = '', community_host: host = '', ip } = data ?? {};
      return { at: attempt.modifiedAt, uploader, host, ip };
    },
    AT_ONCE,
  );
}

/** One for each blob and reach, newest first: all of them, or those by the admins of one community. */
export async function listTakedowns(store: Store, ofCommunity?: string): Promise<Takedown[]> {
  const all = (await listKeys(store, KEYS.takedown)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const merged = new Map<string, Takedown>();
  for (const takedown of all.filter(({ mode }) => mode === (ofCommunity ?? mode))) {
    const { sha256, mode } = takedown;
    const community = isCommunityId(mode) ? mode : '';
    const earlier = merged.get(sha256 + community);
    const { data } = takedownSchema.safeParse(await getJson(store, KEYS.takedown.key(takedown)));
    merged.set(sha256 + community, {
      sha256,
      takenDownAt: earlier?.takenDownAt ?? takedown.modifiedAt,
      isErased: earlier?.isErased || mode === 'erased',
      ...(community && { community }),
      reason: data?.reason || (earlier?.reason ?? ''),
      attempts: earlier?.attempts ?? (ofCommunity ? [] : await attemptsAt(store, sha256)),
    });
  }
  return [...merged.values()].reverse();
}
