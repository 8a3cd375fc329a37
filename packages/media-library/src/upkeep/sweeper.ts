import { takeInventory, type Inventory } from '@buzz/bucket-index';
import type { Store } from '../store.ts';

export interface SweepLimits {
  timeoutSecs: number;
  maxObjects: number;
}

/** Keeps the last good inventory through sweeps that fail. */
export class Sweeper {
  /** `takenAt` is in Unix milliseconds. */
  snapshot: { inventory: Inventory; takenAt: number } | undefined;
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
    const { timeoutSecs, maxObjects } = this.#limits;
    const startedAt = performance.now();
    let isOk = false;
    // Not `AbortSignal.timeout`, which `any` holds so weakly that it may be collected unfired.
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), timeoutSecs * 1000);
    try {
      const signal = AbortSignal.any(stop ? [late.signal, stop] : [late.signal]);
      const inventory = await takeInventory(this.#store.list(''), { maxObjects, signal });
      this.snapshot = { inventory, takenAt: Date.now() };
      isOk = true;
      return inventory;
    } finally {
      clearTimeout(timer);
      if (!isOk) this.failures += 1;
      this.lastAttempt = { isOk, durationSecs: (performance.now() - startedAt) / 1000 };
    }
  }
}
