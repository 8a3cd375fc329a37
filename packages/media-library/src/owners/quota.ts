import { KEYS } from '@buzz/bucket-index';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import { AT_ONCE, putJson } from '../objects.ts';
import { boundedMap } from '../recent.ts';
import { RequestRefused } from '../refused.ts';
import type { Store } from '../store.ts';
import type { Claim } from './claims.ts';
import type { Entry } from './entries.ts';
import { Ledger, type Extras } from './ledger.ts';
import { isExpired, partIdOf } from './parts.ts';
import type { ListUpgrades } from './upgrade.ts';

const MAX_REMEMBERED_FILES = 1_000_000;
const MAX_REMEMBERED = 100_000;
/** A ledger misses a delete whose release was collected before it looked, so it is begun anew. */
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
}

const sizeOf = (things: readonly { size: string }[]): number =>
  things.reduce((sum, { size }) => sum + Number(size), 0);

const accountKeyOf = ({ community, owner, sponsor }: Account): string =>
  community + (sponsor ?? owner);

/** Notes whose agent a key is, so that quotas, usage and a purge find its files. */
export async function noteAgent(
  store: Store,
  { community, owner, sponsor }: Account,
): Promise<void> {
  if (sponsor === undefined) return;
  const key = KEYS.agent.key({ community, owner: sponsor, agent: owner });
  if (!(await store.stat(key))) await putJson(store, key, {});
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
  readonly #lastUsed = boundedMap<number>(MAX_REMEMBERED);
  /** The ids of uploads that failed here. Their entries may have stayed, if the store was down. */
  readonly #failed = boundedMap<true>(MAX_REMEMBERED);

  constructor(store: Store, bytes: number, upgrades: ListUpgrades) {
    this.#store = store;
    this.#bytes = bytes;
    this.#upgrades = upgrades;
  }

  /** By what this server saw last. It asks the store nothing. */
  seemsToFit(addition: Addition): boolean {
    return (this.#lastUsed.get(accountKeyOf(addition)) ?? Infinity) + addition.size <= this.#bytes;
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

  /** Call it after writing the upload's entry or reservation, so that those that race see each other. */
  async check(addition: Addition): Promise<void> {
    const { community, owner, sponsor, size, sha256, reservation } = addition;
    const account = await this.#look(community, sponsor ?? owner);
    const agents = new Set([...account.agents, ...(sponsor ? [owner] : [])]);
    const lists = [account, ...(await pMap(agents, (key) => this.#look(community, key), AT_ONCE))];
    const reserved = sizeOf(
      account.reservations.filter((one) => !isExpired(one) && partIdOf(one) !== reservation),
    );
    const underWay = sizeOf(
      lists.flatMap(({ unfinished, ledger }) =>
        unfinished.filter(
          (one) => one.sha256 !== sha256 && !ledger.has(one.sha256) && this.#isUnderWay(one),
        ),
      ),
    );
    const storedNow = (): number => lists.reduce((sum, { ledger }) => sum + ledger.bytes, 0);
    // Deletes only make room, so they need not be looked for while there is enough.
    if (storedNow() + reserved + underWay + size > this.#bytes)
      await pMap(lists, ({ ledger }) => ledger.subtractReleases(), AT_ONCE);
    // A key that is over a lowered quota may still send what it has, which repairs it.
    if (sha256 && lists.some((list) => list.owner === owner && list.ledger.has(sha256))) return;

    const stored = storedNow();
    const used = stored + reserved + underWay;
    const fits = used + size <= this.#bytes;
    this.#lastUsed.set(accountKeyOf(addition), fits ? used + size : used);
    if (fits) return;

    for (const list of lists) void this.#recountIfOld(community, list.owner, list.ledger);
    const usage = `${sponsor ? "This agent's owner" : 'This key'} uses ${stored} of its ${this.#bytes} bytes`;
    throw stored + size > this.#bytes
      ? new RequestRefused('quota_exceeded', `${usage}, and the file has ${size}.`)
      : new RequestRefused(
          'quota_busy',
          `${usage}, unfinished uploads hold ${reserved + underWay} more, and the file has ${size}.`,
        );
  }

  #isUnderWay({ id, size }: Entry): boolean {
    const endsAt = decodeTime(id) + WRITING_MS + Number(size) / WRITTEN_BYTES_PER_MS;
    return endsAt > Date.now() && !this.#failed.has(id);
  }

  async #look(
    community: string,
    owner: string,
  ): Promise<Extras & { owner: string; ledger: Ledger }> {
    await this.#upgrades.ensure(community, owner);
    const known = this.#ledgers.get(community + owner);
    const isFresh = known && performance.now() - known.countedAt < RECOUNT_MS;
    const ledger = isFresh ? known : new Ledger(this.#store, { community, owner });
    const extras = await ledger.update();
    // Taken out first, or the cache would keep its old size.
    this.#ledgers.delete(community + owner);
    this.#ledgers.set(community + owner, ledger);
    return { ...extras, owner, ledger };
  }

  /** In the background, so that a wrong refusal is not repeated and a right one is not slow. */
  async #recountIfOld(community: string, owner: string, ledger: Ledger): Promise<void> {
    const isOld = performance.now() - ledger.countedAt > RECOUNT_AFTER_REFUSAL_MS;
    if (!isOld || ledger.isExact || this.#recounting.has(ledger)) return;
    this.#recounting.add(ledger);
    const fresh = new Ledger(this.#store, { community, owner });
    await fresh.update().then(
      () => this.#ledgers.set(community + owner, fresh),
      () => this.#recounting.delete(ledger),
    );
  }
}
