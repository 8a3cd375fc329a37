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
  async sweep(): Promise<void> {
    const { timeoutSecs, maxObjects } = this.#limits;
    const startedAt = performance.now();
    let isOk = false;
    try {
      const signal = AbortSignal.timeout(timeoutSecs * 1000);
      const inventory = await takeInventory(this.#store.list(''), { maxObjects, signal });
      this.snapshot = { inventory, takenAt: Date.now() };
      isOk = true;
    } finally {
      if (!isOk) this.failures += 1;
      this.lastAttempt = { isOk, durationSecs: (performance.now() - startedAt) / 1000 };
    }
  }
}
