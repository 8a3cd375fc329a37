import { countdownOf, KEYS } from '@buzz/bucket-index';
import { decodeTime } from 'ulid';
import { copyOf, listInOrder, listKeys, type Listed } from '../objects.ts';
import { DEFAULT_PAGE_SIZE, type Store } from '../store.ts';
import type { Claim } from './claims.ts';
import type { Entry } from './entries.ts';

/** How many of a list's newest keys one look reads. */
const NEWEST = 100;

export type Reservation = Parameters<typeof KEYS.reservation.key>[0];

/** What a list holds beside finished entries. */
interface Extras {
  agents: string[];
  reservations: Reservation[];
  unfinished: Listed<Entry>[];
}

/** One key's files, counted in full once, and from then on by its newest entries and its releases. */
export class Ledger {
  bytes = 0;
  extras: Extras = { agents: [], reservations: [], unfinished: [] };
  /** Whether the last update read the whole list. */
  isExact = false;
  /** When the last one that did so began. */
  countedAt = 0;
  readonly list: Pick<Claim, 'community' | 'owner'>;
  readonly #store: Store;
  readonly #files = new Map<string, { countdown: string; size: number }>();
  #updatesBegun = 0;
  #latestUpdate = 0;

  constructor(store: Store, list: Pick<Claim, 'community' | 'owner'>) {
    this.#store = store;
    this.list = list;
  }

  /** Whether an update reads only the newest entries, and so misses deletes through other servers. */
  get isLong(): boolean {
    return this.files >= NEWEST;
  }

  get files(): number {
    return this.#files.size;
  }

  has(sha256: string): boolean {
    return this.#files.has(sha256);
  }

  add({ sha256, countdown, size }: Entry): void {
    const known = this.#files.get(sha256);
    if (known?.countdown === countdown) return;
    if (!known) this.bytes += Number(size);
    const file = { countdown: copyOf(countdown), size: Number(size) };
    this.#files.set(copyOf(sha256), file);
  }

  /** A release says nothing of a later upload of the same blob. */
  release({ sha256, id }: Claim): void {
    const file = this.#files.get(sha256);
    if (file?.countdown !== countdownOf(decodeTime(id))) return;
    this.#files.delete(sha256);
    this.bytes -= file.size;
  }

  /** Learns of uploads. It takes one request, unless more than `NEWEST` have come since the last time. */
  async update(): Promise<void> {
    const [update, begunAt] = [(this.#updatesBegun += 1), performance.now()];
    const { finished, isWhole, ...extras } = await this.#readNewest(this.isLong);
    // A slow answer must not undo what a later listing has shown.
    if (update < this.#latestUpdate) return;
    this.#latestUpdate = update;
    this.extras = extras;
    this.isExact = isWhole;
    if (isWhole) {
      this.countedAt = begunAt;
      this.#files.clear();
      this.bytes = 0;
    }
    for (const entry of finished) this.add(entry);
  }

  /** Learns of the deletes whose releases have not been collected yet. */
  async subtractReleases(): Promise<void> {
    for (const release of await listKeys(this.#store, KEYS.release, this.list))
      this.release(release);
  }

  async #readNewest(
    stopsEarly: boolean,
  ): Promise<Extras & { finished: Entry[]; isWhole: boolean }> {
    const extras: Extras = { agents: [], reservations: [], unfinished: [] };
    const finished: Entry[] = [];
    const pageSize = stopsEarly ? NEWEST : DEFAULT_PAGE_SIZE;
    const objects = listInOrder(this.#store, KEYS.entry.prefix(this.list), '', pageSize);
    let seen = 0;
    for await (const { key, size, modifiedAt } of objects) {
      const [agent, reservation] = [KEYS.agent.parse(key), KEYS.reservation.parse(key)];
      if (agent) extras.agents.push(agent.agent);
      if (reservation) extras.reservations.push(reservation);
      const entry = KEYS.entry.parse(key);
      if (entry && size > 0) finished.push(entry);
      else if (entry) extras.unfinished.push({ ...entry, modifiedAt, bytes: size });
      const endsPage = (seen += 1) % pageSize === 0;
      if (stopsEarly && endsPage && entry && this.has(entry.sha256))
        return { ...extras, finished, isWhole: false };
    }
    return { ...extras, finished, isWhole: true };
  }
}
