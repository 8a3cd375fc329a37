import { KEYS } from '@buzz/bucket-index';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import { AT_ONCE, isDurable, putJson, type Listed } from '../objects.ts';
import { boundedMap } from '../recent.ts';
import { RequestRefused } from '../refused.ts';
import type { Store } from '../store.ts';
import type { Claim } from './claims.ts';
import type { Entry } from './entries.ts';
import { Ledger } from './ledger.ts';
import { isExpired, partIdOf } from './parts.ts';
import type { ListUpgrades } from './upgrade.ts';

const MAX_REMEMBERED_FILES = 1_000_000;
const MAX_REMEMBERED = 100_000;
/** A ledger misses a delete whose release was collected before it looked, so it is counted anew. */
const RECOUNT_MS = 3_600_000;
const RECOUNT_AFTER_REFUSAL_MS = 60_000;
/** An entry that is still empty after this, and a second for each megabyte, was left by a failure. */
const WRITING_MS = 60_000;
const WRITTEN_BYTES_PER_MS = 1000;

/** Whose quota a file counts against. */
export interface Account {
  community: string;
  owner: string;
  /** The owner of the agent that `owner` is. */
  sponsor?: string | undefined;
}

export interface Addition extends Account {
  size: number;
  sha256?: string | undefined;
  /** The id of the resumable upload that already holds room for it. */
  reservation?: string | undefined;
  /** The owner has no claim on it. An entry for it is then a racing upload's, or one that a delete missed. */
  isUnclaimed?: boolean;
}

const sizeOf = (things: readonly { size: string }[]): number =>
  things.reduce((sum, { size }) => sum + Number(size), 0);

/** The ledger of the key whose quota it is, and those of its agents. */
type Ledgers = [Ledger, ...Ledger[]];

const agentsOf = ({ owner, sponsor }: Account, ledger: Ledger | undefined): string[] => [
  ...new Set([...(ledger?.extras.agents ?? []), ...(sponsor ? [owner] : [])]),
];

const isOlderThan = (ms: number, { isExact, countedAt }: Ledger): boolean =>
  !isExact && performance.now() - countedAt > ms;

const subtractReleases = (ledgers: readonly Ledger[]): Promise<unknown> =>
  pMap(ledgers, (ledger) => ledger.subtractReleases(), AT_ONCE);

/** Notes whose agent a key is, so that quotas, usage and a purge find its files. */
export async function noteAgent(
  store: Store,
  { community, owner, sponsor }: Account,
): Promise<void> {
  if (sponsor === undefined) return;
  const key = KEYS.agent.key({ community, owner: sponsor, agent: owner });
  if (!(await isDurable(store, key))) await putJson(store, key, {});
}

/** Each blob counts once, in full, for everyone who owns it. An agent's count for the agent's owner. */
export class Quota {
  readonly #store: Store;
  readonly #bytes: number;
  readonly #upgrades: ListUpgrades;
  readonly #ledgers = new LRUCache<string, Ledger>({
    maxSize: MAX_REMEMBERED_FILES,
    sizeCalculation: ({ files }) => Math.min(files + 10, MAX_REMEMBERED_FILES),
  });
  readonly #recounting = new WeakSet<Ledger>();
  /** The ids of uploads that failed here. Their entries may have stayed, if the store was down. */
  readonly #failed = boundedMap<true>(MAX_REMEMBERED);

  constructor(store: Store, bytes: number, upgrades: ListUpgrades) {
    this.#store = store;
    this.#bytes = bytes;
    this.#upgrades = upgrades;
  }

  noteStored(entry: Entry): void {
    this.#ledgers.peek(entry.community + entry.owner)?.add(entry);
  }

  noteFailed({ id }: Claim): void {
    this.#failed.set(id, true);
  }

  noteReleased(claim: Claim): void {
    this.#ledgers.peek(claim.community + claim.owner)?.release(claim);
  }

  /** Refuses before anything is written. It asks the store nothing if the file fits by what was seen last. */
  async refuseIfFull(addition: Addition): Promise<void> {
    const known = this.#recall(addition);
    const seemsToFit = (): boolean => known !== undefined && !this.#refusalOf(addition, known);
    if (seemsToFit()) return;
    const long = known?.filter(({ isLong }) => isLong) ?? [];
    await subtractReleases(long);
    if (!seemsToFit()) await this.#check(addition, long);
  }

  /** Call it after writing the upload's entry or reservation, so that those that race see each other. */
  check(addition: Addition): Promise<void> {
    return this.#check(addition, []);
  }

  /** The releases of the ledgers in `subtracted` have just been read. */
  async #check(addition: Addition, subtracted: readonly Ledger[]): Promise<void> {
    const ledgers = await this.#update(addition);
    // Deletes only make room, so they need not be looked for while there is enough.
    if (this.#refusalOf(addition, ledgers))
      await subtractReleases(ledgers.filter((one) => !one.isExact && !subtracted.includes(one)));
    const refusal = this.#refusalOf(addition, ledgers);

    // These belong to keys that have been idle, and may have missed too much to refuse by.
    const stale = refusal ? ledgers.filter((ledger) => isOlderThan(RECOUNT_MS, ledger)) : [];
    for (const { list } of stale) this.#ledgers.delete(list.community + list.owner);
    if (stale.length > 0) return this.check(addition);

    const recountMs = refusal ? RECOUNT_AFTER_REFUSAL_MS : RECOUNT_MS;
    for (const ledger of ledgers) if (isOlderThan(recountMs, ledger)) void this.#recount(ledger);
    if (refusal) throw refusal;
  }

  #refusalOf(addition: Addition, ledgers: Ledgers): RequestRefused | undefined {
    const { owner, sponsor, size, sha256 = '', reservation, isUnclaimed } = addition;
    const isListed = ledgers.some((ledger) => ledger.list.owner === owner && ledger.has(sha256));
    // A key that is over a lowered quota may still send what it has, which repairs it.
    if (isListed && !isUnclaimed) return undefined;
    const stored = ledgers.reduce((sum, { bytes }) => sum + bytes, isListed ? -size : 0);
    const reserved = ledgers[0].extras.reservations.filter(
      (one) => !isExpired(one) && partIdOf(one) !== reservation,
    );
    const underWay = ledgers.flatMap((ledger) =>
      ledger.extras.unfinished.filter(
        (one) =>
          (one.owner !== owner || one.sha256 !== sha256) &&
          !ledger.has(one.sha256) &&
          this.#isUnderWay(one),
      ),
    );
    const held = sizeOf(reserved) + sizeOf(underWay);
    if (stored + held + size <= this.#bytes) return undefined;

    const usage = `${sponsor ? "This agent's owner" : 'This key'} uses ${stored} of its ${this.#bytes} bytes`;
    return stored + size > this.#bytes
      ? new RequestRefused('quota_exceeded', `${usage}, and the file has ${size}.`)
      : new RequestRefused(
          'quota_busy',
          `${usage}, unfinished uploads hold ${held} more, and the file has ${size}.`,
        );
  }

  #isUnderWay({ id, size, modifiedAt }: Listed<Entry>): boolean {
    // The id of a blob that is sent again has the time of its first upload, and a store's clock may lag.
    const begunAt = Math.max(decodeTime(id), modifiedAt.getTime());
    const endsAt = begunAt + WRITING_MS + Number(size) / WRITTEN_BYTES_PER_MS;
    return endsAt > Date.now() && !this.#failed.has(id);
  }

  #recall(account: Account): Ledgers | undefined {
    const ledgerOf = (key: string): Ledger | undefined =>
      this.#ledgers.get(account.community + key);
    const own = ledgerOf(account.sponsor ?? account.owner);
    const agents = agentsOf(account, own).map(ledgerOf);
    return own && agents.every((ledger) => ledger !== undefined) ? [own, ...agents] : undefined;
  }

  /** The agents that are known are read along with their owner, so that it takes one round trip. */
  async #update(account: Account): Promise<Ledgers> {
    const { community, sponsor: payer = account.owner } = account;
    const updateAll = (keys: string[]): Promise<Ledger[]> =>
      pMap(keys, (owner) => this.#updateOne({ community, owner }), AT_ONCE);
    const known = agentsOf(account, this.#ledgers.peek(community + payer));
    const [own, agents] = await Promise.all([
      this.#updateOne({ community, owner: payer }),
      updateAll(known),
    ]);
    const current = agentsOf(account, own);
    return [
      own,
      ...agents.filter(({ list }) => current.includes(list.owner)),
      ...(await updateAll(current.filter((agent) => !known.includes(agent)))),
    ];
  }

  async #updateOne(list: Ledger['list']): Promise<Ledger> {
    const key = list.community + list.owner;
    await this.#upgrades.ensure(list.community, list.owner);
    const ledger = this.#ledgers.get(key) ?? new Ledger(this.#store, list);
    await ledger.update();
    // A recount may have replaced it. It is taken out first, or the cache would keep its old size.
    const kept = this.#ledgers.peek(key) ?? ledger;
    this.#ledgers.delete(key);
    this.#ledgers.set(key, kept);
    return ledger;
  }

  /** In the background, so that no upload waits for it. */
  async #recount(ledger: Ledger): Promise<void> {
    if (this.#recounting.has(ledger)) return;
    this.#recounting.add(ledger);
    const fresh = new Ledger(this.#store, ledger.list);
    await fresh.update().then(
      () => this.#ledgers.set(ledger.list.community + ledger.list.owner, fresh),
      () => this.#recounting.delete(ledger),
    );
  }
}
