import { blobKey, KEYS, NOBODY, sidecarKey, thumbKey, type KeyLayout } from '@buzz/bucket-index';
import pMap from 'p-map';
import { AT_ONCE, listKeys, parseListed, type Listed } from '../objects.ts';
import type { Claim } from '../owners/claims.ts';
import { entriesBehind, entryOf, isFinished, isReleased, type Entry } from '../owners/entries.ts';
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
  /** Keys whose removal by others all this may rest on, and which must then not come back. */
  premises: string[];
  /** Claims that a crash left in nobody's list. */
  unlisted: Claim[];
}

/** The same text has one of these in each community, by what its first upload there declared. */
const TEXT_EXTENSIONS = ['bin', 'txt', 'md', 'csv', 'json'];

function listedAs<Parts>({ listed }: Suspect, layout: KeyLayout<Parts>): Listed<Parts>[] {
  return listed.flatMap((object) => parseListed(layout, object) ?? []);
}

function contentKeys({ sha256, listed }: Suspect, users: readonly { ext: string }[]): string[] {
  const extensions = users.flatMap(({ ext }) =>
    TEXT_EXTENSIONS.includes(ext) ? TEXT_EXTENSIONS : ext,
  );
  return [
    ...listed.map(({ key }) => key).filter(isContent),
    ...extensions.flatMap((ext) => [blobKey(sha256, ext), KEYS.damage.key({ sha256, ext })]),
    thumbKey(sha256),
  ];
}

/** Reads what holds the hash now. The listing says only where to look, since it is old by then. */
export async function garbageOf(collector: Collector, suspect: Suspect): Promise<Garbage> {
  const { store, isAbandoned } = collector;
  const { sha256 } = suspect;
  const releases = listedAs(suspect, KEYS.release);
  const named = releases.filter(({ owner }) => owner !== NOBODY);
  const entries = [...listedAs(suspect, KEYS.entry), ...(await entriesBehind(store, named))];
  const erasures = listedAs(suspect, KEYS.erasure).filter(isAbandoned).map(KEYS.erasure.key);
  const premises = [
    ...releases.flatMap((release) => [KEYS.claim.key(release), KEYS.sidecar.key(release)]),
    ...named.map(entryOf).map(KEYS.entry.key),
  ];

  if (await isErased(store, sha256)) {
    const contested = await everythingOf(store, sha256, collector.communities);
    const spent = [entries.map(KEYS.entry.key), releases.map(KEYS.release.key), erasures];
    return { reason: 'taken_down', contested, spent, premises, unlisted: [] };
  }

  const claims = await listKeys(store, KEYS.claim, { sha256 });
  const communities = new Set([...collector.communities, ...claims.map((one) => one.community)]);
  const read = await pMap(
    communities,
    async (community) => [community, await readSidecar(store, community, sha256)] as const,
    AT_ONCE,
  );
  const sidecars = new Map(read.filter(([, sidecar]) => sidecar !== 'absent'));

  const unbacked = claims.filter((claim) => isAbandoned(claim) && !sidecars.has(claim.community));
  // An upload that finished its entry may have been acknowledged. Its sidecar is then lost, not unwritten.
  const finished = (await entriesBehind(store, unbacked)).filter(isFinished);
  const isAmong = (keys: readonly Claim[], claim: Claim): boolean =>
    keys.some(({ id }) => id === claim.id);
  const hasExpired = (claim: Listed<Claim>): boolean =>
    isAmong(unbacked, claim) && (!isAmong(finished, claim) || isAmong(releases, claim));
  const expired = claims.filter(hasExpired);
  const live = claims.filter((claim) => !hasExpired(claim));
  const isIn = (community: string, keys: readonly Claim[]): boolean =>
    keys.some((key) => key.community === community);
  // A sidecar that is unflagged or unreadable holds the bytes by itself. So does one without a
  // release: its claims are then lost, not given up.
  const deleted = [...sidecars].flatMap(([community, sidecar]) =>
    typeof sidecar !== 'string' &&
    sidecar.claimed &&
    !isIn(community, live) &&
    isIn(community, releases)
      ? [{ community, ext: sidecar.ext }]
      : [],
  );
  const isHeld = live.length > 0 || deleted.length < sidecars.size;

  const isGone = (claim: Claim): boolean => !isAmong(live, claim);
  // Any other finished entry without a claim is what `verify` rebuilds a lost claim from.
  const leadsNowhere = (entry: Listed<Entry>): boolean =>
    isReleased(entry, releases)
      ? isAbandoned(entry) || isAmong(releases, entry)
      : isAbandoned(entry) && !(isFinished(entry) && isHeld && sidecars.has(entry.community));
  // A young claim may yet be withdrawn by a failing upload, which need not leave a release of its own.
  const spentReleases = live.every(isAbandoned) ? releases.filter(isGone) : [];
  return {
    reason: releases.length > 0 ? 'deleted' : 'orphan',
    contested: [
      deleted.map(({ community }) => sidecarKey(community, sha256)),
      isHeld ? [] : contentKeys(suspect, [...deleted, ...releases, ...claims]),
      expired.map(KEYS.claim.key),
    ],
    spent: [
      entries.filter(isGone).filter(leadsNowhere).map(KEYS.entry.key),
      spentReleases.map(KEYS.release.key),
      erasures,
    ],
    premises,
    unlisted: live.filter(
      (claim) => isAbandoned(claim) && claim.owner !== NOBODY && !isAmong(entries, claim),
    ),
  };
}
