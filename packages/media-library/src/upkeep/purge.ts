import { KEYS, NOBODY, type KeyLayout } from '@buzz/bucket-index';
import pMap from 'p-map';
import * as z from 'zod';
import { AT_ONCE, getJson, keysOf, listKeys, putEmpty } from '../objects.ts';
import { releaseClaims, type Claim } from '../owners/claims.ts';
import type { Store } from '../store.ts';
import { collectLinks, endLinks } from '../team/links.ts';
import { removeInStages } from './bucket.ts';
import { collectHashes } from './collect.ts';

/** Where `purge` looks, and whether it removes what it finds. */
export interface PurgeOptions {
  /** Without it, nothing is written or removed. */
  apply: boolean;
  /** Default: all communities. */
  community?: string | undefined;
}

/** What was removed, or would be. */
export interface Purge {
  /** The person's agents, whose files and traces go too. */
  agents: string[];
  /** `isShared` says that another owner keeps the blob. */
  files: { community: string; sha256: string; size: number; isShared: boolean }[];
  memberships: number;
  links: number;
  unfinishedUploads: number;
  reports: number;
  /** Upload records, and records of refused uploads. */
  records: number;
}

/** Says whether a key in a community is the person's, or one of their agents'. */
type IsTheirs = (community: string, pubkey: string) => boolean;

const recordSchema = z.object({ community_id: z.string(), uploader_id: z.string() });

async function matching<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  isWanted: (parts: Parts) => boolean | Promise<boolean>,
): Promise<Parts[]> {
  const found: Parts[] = [];
  const test = async (parts: Parts): Promise<void> => {
    if (await isWanted(parts)) found.push(parts);
  };
  await pMap(keysOf(store, layout), test, AT_ONCE);
  return found;
}

/** A record names its uploader only inside, so each is read. */
async function recordsIn<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  isTheirs: IsTheirs,
): Promise<string[]> {
  const records = await matching(store, layout, async (parts) => {
    const { data } = recordSchema.safeParse(await getJson(store, layout.key(parts)));
    return data !== undefined && isTheirs(data.community_id, data.uploader_id);
  });
  return records.map(layout.key);
}

async function filesOf(store: Store, claims: Claim[], isTheirs: IsTheirs): Promise<Purge['files']> {
  const places = new Map(claims.map((claim) => [claim.community + claim.sha256, claim]));
  return pMap(
    places.values(),
    async ({ community, sha256, size }) => {
      const all = await listKeys(store, KEYS.claim, { sha256, community });
      const isShared = all.some(({ owner }) => !isTheirs(community, owner));
      return { community, sha256, size: Number(size), isShared };
    },
    AT_ONCE,
  );
}

/**
 * Removes all that a person and their agents own, and all that the store keeps about them. Blobs that
 * nobody else owns are erased at once. If it fails, run it again.
 */
export async function purge(store: Store, pubkey: string, options: PurgeOptions): Promise<Purge> {
  const isHere = (community: string): boolean => community === (options.community ?? community);
  const agentKeys = await matching(
    store,
    KEYS.agent,
    ({ community, owner, agent }) => isHere(community) && [owner, agent].includes(pubkey),
  );
  const isTheirs: IsTheirs = (community, key) =>
    (isHere(community) && key === pubkey) ||
    agentKeys.some((one) => one.community === community && one.agent === key);
  const owned = <Parts extends { community: string; owner: string }>(
    layout: KeyLayout<Parts>,
  ): Promise<Parts[]> => matching(store, layout, (one) => isTheirs(one.community, one.owner));
  const ownedKeys = async <Parts extends { community: string; owner: string }>(
    layout: KeyLayout<Parts>,
  ): Promise<string[]> => (await owned(layout)).map(layout.key);

  const [claims, shares, memberships, reservations] = [
    await owned(KEYS.claim),
    await owned(KEYS.share),
    await ownedKeys(KEYS.member),
    await ownedKeys(KEYS.reservation),
  ];
  const reports = await matching(store, KEYS.report, (one) =>
    isTheirs(one.community, one.reporter),
  );
  const records = [
    ...(await recordsIn(store, KEYS.record, isTheirs)),
    ...(await recordsIn(store, KEYS.attempt, isTheirs)),
  ];
  const result: Purge = {
    agents: [...new Set(agentKeys.map(({ agent }) => agent))].filter((agent) => agent !== pubkey),
    files: await filesOf(store, claims, isTheirs),
    memberships: memberships.length,
    links: shares.length,
    unfinishedUploads: reservations.length,
    reports: reports.length,
    records: records.length,
  };
  if (!options.apply) return result;

  await removeInStages(store, [memberships]);
  const end = ({
    community,
    owner,
    sha256,
  }: Omit<Claim, 'id' | 'ext' | 'size'>): Promise<unknown> =>
    endLinks(store, { community, owner, sha256 });
  await pMap(shares, end, AT_ONCE);
  await collectLinks(store, true);
  // A release waits for a collector, so it must not name them.
  const release = ({ community, owner, sha256 }: Claim): Promise<unknown> =>
    releaseClaims(store, { community, owner, sha256 }, NOBODY);
  await pMap(claims, release, AT_ONCE);
  const earlier = await owned(KEYS.release);
  await pMap(
    earlier,
    (one) => putEmpty(store, KEYS.release.key({ ...one, owner: NOBODY })),
    AT_ONCE,
  );

  await removeInStages(store, [
    [...(await ownedKeys(KEYS.entry)), ...(await ownedKeys(KEYS.holding))],
    [...earlier.map(KEYS.release.key), ...(await ownedKeys(KEYS.part))],
    [...reservations, ...reports.map(KEYS.report.key), ...records],
    agentKeys.map(KEYS.agent.key),
  ]);
  const hashes = new Set([...claims, ...earlier].map(({ sha256 }) => sha256));
  await collectHashes(store, hashes);
  return result;
}
