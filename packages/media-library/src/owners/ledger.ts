import { countdownOf, KEYS } from '@buzz/bucket-index';
import { decodeTime } from 'ulid';
import { listInOrder, listKeys } from '../objects.ts';
import { DEFAULT_PAGE_SIZE, type Store } from '../store.ts';
import type { Claim } from './claims.ts';
import type { Entry } from './entries.ts';

/** How many of a list's newest keys one look reads. */
const NEWEST = 100;

export type Reservation = Parameters<typeof KEYS.reservation.key>[0];

/** What a list holds beside finished entries. */
export interface Extras {
  agents: string[];
  reservations: Reservation[];
  unfinished: Entry[];
}

/** One key's files, counted in full once, and from then on by its newest entries and its releases. */
export class Ledger {
  bytes = 0;
  /** Whether the last update read the whole list. */
  isExact = false;
  readonly countedAt = performance.now();
  readonly #store: Store;
  readonly #list: Pick<Claim, 'community' | 'owner'>;
  readonly #files = new Map<string, { countdown: string; size: number }>();

  constructor(store: Store, list: Pick<Claim, 'community' | 'owner'>) {
    this.#store = store;
    this.#list = list;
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
    // Copies, as a slice would keep its page of the listing in memory.
    const file = { countdown: structuredClone(countdown), size: Number(size) };
    this.#files.set(structuredClone(sha256), file);
  }

  /** A release says nothing of a later upload of the same blob. */
  release({ sha256, id }: Claim): void {
    const file = this.#files.get(sha256);
    if (file?.countdown !== countdownOf(decodeTime(id))) return;
    this.#files.delete(sha256);
    this.bytes -= file.size;
  }

  /** Learns of uploads. It takes one request, unless more than `NEWEST` have come since the last time. */
  async update(): Promise<Extras> {
    const { finished, isWhole, ...extras } = await this.#readNewest(this.files >= NEWEST);
    this.isExact = isWhole;
    if (isWhole) {
      this.#files.clear();
      this.bytes = 0;
    }
    for (const entry of finished) this.add(entry);
    return extras;
  }

  /** Learns of deletes through other servers, which `update` misses in a long list. */
  async subtractReleases(): Promise<void> {
    if (this.isExact) return;
    for (const release of await listKeys(this.#store, KEYS.release, this.#list))
      this.release(release);
  }

  async #readNewest(
    stopsEarly: boolean,
  ): Promise<Extras & { finished: Entry[]; isWhole: boolean }> {
    const extras: Extras = { agents: [], reservations: [], unfinished: [] };
    const finished: Entry[] = [];
    const pageSize = stopsEarly ? NEWEST : DEFAULT_PAGE_SIZE;
    const objects = listInOrder(this.#store, KEYS.entry.prefix(this.#list), '', pageSize);
    let seen = 0;
    for await (const { key, size } of objects) {
      const [agent, reservation] = [KEYS.agent.parse(key), KEYS.reservation.parse(key)];
      if (agent) extras.agents.push(agent.agent);
      if (reservation) extras.reservations.push(reservation);
      const entry = KEYS.entry.parse(key);
      if (entry) (size > 0 ? finished : extras.unfinished).push(entry);
      const endsPage = (seen += 1) % pageSize === 0;
      if (stopsEarly && endsPage && entry && this.has(entry.sha256))
        return { ...extras, finished, isWhole: false };
    }
    return { ...extras, finished, isWhole: true };
  }
}
