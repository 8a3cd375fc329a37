import { KEYS, sidecarKey } from '@buzz/bucket-index';
import pMap from 'p-map';
import { newId } from '../ids.ts';
import * as z from 'zod';
import { AT_ONCE, getJson, listKeys, objectsOf, putEmpty, putJson } from '../objects.ts';
import type { Store } from '../store.ts';
import {
  communitiesIn,
  isContent,
  measure,
  removeInStages,
  type Removal,
  type Stages,
} from './bucket.ts';

export interface Takedown {
  sha256: string;
  takenDownAt: Date;
  isErased: boolean;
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
    // A claim is the only way to find its holding, so here it goes last.
    claims.map(KEYS.holding.key),
    claims.map(KEYS.claim.key),
  ];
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

  const everything = await everythingOf(store, sha256, await communitiesIn(store));
  const { stages, ...held } = await measure(store, everything);
  if (erase) await removeInStages(store, stages);
  return held;
}

export async function undoTakedown(
  store: Store,
  sha256: string,
): Promise<'undone' | 'not_taken_down' | 'erased'> {
  const takedowns = await listKeys(store, KEYS.takedown, { sha256 });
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

/** One for each blob, newest first. */
export async function listTakedowns(store: Store): Promise<Takedown[]> {
  const keys = (await listKeys(store, KEYS.takedown)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const byHash = new Map<string, Takedown>();
  for (const takedown of keys) {
    const { sha256 } = takedown;
    const earlier = byHash.get(sha256);
    const { data } = takedownSchema.safeParse(await getJson(store, KEYS.takedown.key(takedown)));
    byHash.set(sha256, {
      sha256,
      takenDownAt: earlier?.takenDownAt ?? takedown.modifiedAt,
      isErased: earlier?.isErased || takedown.mode === 'erased',
      reason: data?.reason || (earlier?.reason ?? ''),
      attempts: earlier?.attempts ?? (await attemptsAt(store, sha256)),
    });
  }
  return [...byHash.values()].reverse();
}
