import { KEYS, takeInventory, type Inventory, type InventoryOptions } from '@buzz/bucket-index';
import * as z from 'zod';
import { getJson, putJson } from '../objects.ts';
import { DEFAULT_PAGE_SIZE, type Store } from '../store.ts';

/** A sweep that passes one of these fails, and leaves the last good inventory. */
export interface SweepLimits {
  timeoutSecs: number;
  maxObjects: number;
  /** With it, an inventory that another server took within this time is used in place of a new one. */
  intervalSecs?: number;
}

/** `takenAt` is in Unix milliseconds. */
type Snapshot = { inventory: Inventory; takenAt: number };

const [BEGUN, SHARED] = [KEYS.sweep.key({ note: 'begun' }), KEYS.sweep.key({ note: 'inventory' })];

/** A sweep renews its note this often, and one whose note is thrice as old has died. */
const RENEW_NOTE_MS = 60_000;

const usage = z.object({ bytes: z.number(), objects: z.number() });
const hashes = z.object({ hashes: z.number(), bytes: z.number() });
const snapshotSchema = z.object({
  takenAt: z.number(),
  inventory: z.object({
    physical: usage,
    logical: usage,
    communities: z.record(z.string(), usage),
    orphanBlobs: hashes,
    orphanSidecars: z.number(),
    multiVariant: hashes,
    unknown: usage,
  }),
});

/** Counts the whole store in bounded memory. Rejects with `SweepError`. */
export function inventoryOf(store: Store, options: InventoryOptions): Promise<Inventory> {
  return takeInventory(store.list(''), { ...options, listPrefix: (prefix) => store.list(prefix) });
}

/** Keeps the last good inventory through sweeps that fail, and shares it with other servers. */
export class Sweeper {
  snapshot: Snapshot | undefined;
  lastAttempt: { isOk: boolean; durationSecs: number } | undefined;
  failures = 0;
  readonly #store: Store;
  readonly #limits: SweepLimits;

  constructor(store: Store, limits: SweepLimits) {
    this.#store = store;
    this.#limits = limits;
  }

  /** Rejects with `SweepError`. */
  async sweep(stop?: AbortSignal): Promise<Inventory> {
    const startedAt = performance.now();
    let isOk = false;
    // Not `AbortSignal.timeout`, which `any` holds so weakly that it may be collected unfired.
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), this.#limits.timeoutSecs * 1000);
    try {
      const signal = AbortSignal.any(stop ? [late.signal, stop] : [late.signal]);
      this.snapshot = (await this.#sharedSnapshot()) ?? (await this.#takeSnapshot(signal));
      isOk = true;
      return this.snapshot.inventory;
    } finally {
      clearTimeout(timer);
      if (!isOk) this.failures += 1;
      this.lastAttempt = { isOk, durationSecs: (performance.now() - startedAt) / 1000 };
    }
  }

  /** The latest in the store, if it is new enough or another server is taking the next. */
  async #sharedSnapshot(): Promise<Snapshot | undefined> {
    const { intervalSecs } = this.#limits;
    if (!intervalSecs) return undefined;
    // A store that fails here fails the listing too, which reports it.
    const [json, begun] = await Promise.all([
      getJson(this.#store, SHARED),
      this.#store.stat(BEGUN),
    ]).catch(() => []);
    const { data: shared } = snapshotSchema.safeParse(json);
    if (!shared) return undefined;
    const begunAt = begun?.modifiedAt.getTime() ?? 0;
    const isUnderWay = begunAt > shared.takenAt && Date.now() - begunAt < 3 * RENEW_NOTE_MS;
    const isNews = shared.takenAt !== this.snapshot?.takenAt;
    return isUnderWay || (isNews && Date.now() - shared.takenAt < intervalSecs * 1000)
      ? shared
      : undefined;
  }

  /** A store that fits one page of a listing is as cheap to count as to share, so it gets no notes. */
  async #takeSnapshot(signal: AbortSignal): Promise<Snapshot> {
    const { maxObjects, intervalSecs } = this.#limits;
    // A full or read-only store can still be counted.
    const share = (key: string, value: object): Promise<void> =>
      putJson(this.#store, key, value).catch(() => undefined);
    let notedAt: number | undefined;
    const onProgress = async (objects: number): Promise<void> => {
      if (!intervalSecs || objects < DEFAULT_PAGE_SIZE) return;
      if (notedAt !== undefined && Date.now() - notedAt < RENEW_NOTE_MS) return;
      notedAt = Date.now();
      await share(BEGUN, {});
    };
    const inventory = await inventoryOf(this.#store, { maxObjects, signal, onProgress });
    const snapshot = { inventory, takenAt: Date.now() };
    if (notedAt !== undefined) await share(SHARED, snapshot);
    return snapshot;
  }
}
