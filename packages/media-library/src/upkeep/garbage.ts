import { blobKey, KEYS, sidecarKey, thumbKey } from '@buzz/bucket-index';
import pMap from 'p-map';
import type { Claim } from '../claims.ts';
import { AT_ONCE, listKeys, type Listed } from '../objects.ts';
import { readSidecar } from '../sidecar.ts';
import type { ListedObject, Store } from '../store.ts';
import { isContent, type Stages } from './bucket.ts';
import { everythingOf, isErased } from './takedown.ts';

/** A hash that a listing gave reason to look at, with the keys that it showed. */
export interface Suspect {
  sha256: string;
  listed: readonly ListedObject[];
}

export interface Collector {
  store: Store;
  communities: readonly string[];
  /** Whether no upload, delete or collection that wrote a key at this time can still be running. */
  isAbandoned: (key: { modifiedAt: Date }) => boolean;
}

export interface Garbage {
  reason: 'deleted' | 'orphan' | 'taken_down';
  /** What an upload may be relying on. It may go only under a mark. */
  contested: Stages;
  /** Pointers that lead nowhere. They go afterwards, so that a collection that fails is tried again. */
  spent: Stages;
}

function listedAs<Parts>(
  { listed }: Suspect,
  parse: (key: string) => Parts | undefined,
): Listed<Parts>[] {
  return listed.flatMap(({ key, modifiedAt }) => {
    const parts = parse(key);
    return parts ? [{ ...parts, modifiedAt }] : [];
  });
}

function contentKeys({ sha256, listed }: Suspect, users: readonly { ext: string }[]): string[] {
  return [
    ...listed.map(({ key }) => key).filter(isContent),
    ...users.flatMap(({ ext }) => [blobKey(sha256, ext), KEYS.damage.key({ sha256, ext })]),
    thumbKey(sha256),
  ];
}

/** An upload that was cut off and sent again leaves a holding that its owner's delete does not know. */
async function holdingsBeside(store: Store, releases: readonly Claim[]): Promise<Listed<Claim>[]> {
  const owners = new Map(
    releases.map(({ community, owner, sha256 }) => [
      community + owner,
      { community, owner, sha256 },
    ]),
  );
  return (await pMap(owners.values(), (one) => listKeys(store, KEYS.holding, one), AT_ONCE)).flat();
}

/** Reads what holds the hash now. The listing says only where to look, since it is old by then. */
export async function garbageOf(collector: Collector, suspect: Suspect): Promise<Garbage> {
  const { store, isAbandoned } = collector;
  const { sha256 } = suspect;
  const releases = listedAs(suspect, KEYS.release.parse);
  const holdings = [
    ...listedAs(suspect, KEYS.holding.parse),
    ...(await holdingsBeside(store, releases)),
  ].filter(isAbandoned);
  const erasures = listedAs(suspect, KEYS.erasure.parse).filter(isAbandoned).map(KEYS.erasure.key);

  if (await isErased(store, sha256)) {
    const contested = await everythingOf(store, sha256, collector.communities);
    const pointers = [...releases, ...holdings].map(KEYS.holding.key);
    return {
      reason: 'taken_down',
      contested,
      spent: [pointers, releases.map(KEYS.release.key), erasures],
    };
  }

  const claims = await listKeys(store, KEYS.claim, { sha256 });
  const communities = new Set([...collector.communities, ...claims.map((one) => one.community)]);
  const read = await pMap(
    communities,
    async (community) => [community, await readSidecar(store, community, sha256)] as const,
    AT_ONCE,
  );
  const sidecars = new Map(read.filter(([, sidecar]) => sidecar !== 'absent'));

  const hasExpired = (claim: Listed<Claim>): boolean =>
    isAbandoned(claim) && !sidecars.has(claim.community);
  const expired = claims.filter(hasExpired);
  const live = claims.filter((claim) => !hasExpired(claim));
  // A sidecar that is unflagged, or cannot be parsed, holds the bytes by itself.
  const deleted = [...sidecars].flatMap(([community, sidecar]) =>
    typeof sidecar !== 'string' && sidecar.claimed && !live.some((c) => c.community === community)
      ? [{ community, ext: sidecar.ext }]
      : [],
  );
  const isHeld = live.length > 0 || deleted.length < sidecars.size;

  const liveIds = new Set(live.map(({ id }) => id));
  const isGone = ({ id }: Claim): boolean => !liveIds.has(id);
  // A young claim may yet be withdrawn by a failing upload, which leaves no release of its own.
  const spentReleases = live.every(isAbandoned) ? releases.filter(isGone) : [];
  return {
    reason: releases.length > 0 ? 'deleted' : 'orphan',
    contested: [
      deleted.map(({ community }) => sidecarKey(community, sha256)),
      isHeld ? [] : contentKeys(suspect, [...deleted, ...releases, ...claims]),
      expired.map(KEYS.claim.key),
    ],
    spent: [
      [...releases, ...holdings, ...expired].filter(isGone).map(KEYS.holding.key),
      spentReleases.map(KEYS.release.key),
      erasures,
    ],
  };
}
