import { KEYS, sidecarKey } from '@buzz/bucket-index';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { LONGEST_WORK_SECS, type Claim } from './claims.ts';
import { AT_ONCE, listKeys, type Listed } from './objects.ts';
import { RequestRefused } from './refused.ts';
import type { Store } from './store.ts';

const MAX_REMEMBERED = 100_000;

interface Addition {
  community: string;
  owner: string;
  size: number;
  sha256?: string | undefined;
  /** The upload's own holding, which is already in the store. */
  id?: string;
}

function bytesOf(holdings: readonly Claim[]): number {
  const sizes = new Map(holdings.map((holding) => [holding.sha256, Number(holding.size)]));
  return [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
}

/** Each blob counts once, in full, for everyone who owns it. */
export class Quota {
  readonly #store: Store;
  readonly #bytes: number;
  /** The ids of uploads that were seen to be finished, so that each is looked up once. */
  readonly #finished = new LRUCache<string, true>({ max: MAX_REMEMBERED });

  constructor(store: Store, bytes: number) {
    this.#store = store;
    this.#bytes = bytes;
  }

  async check({ community, owner, size, sha256, id }: Addition): Promise<void> {
    const holdings = await listKeys(this.#store, KEYS.holding, { community, owner });
    const others = holdings.filter((holding) => holding.sha256 !== sha256);
    if (bytesOf(others) + size <= this.#bytes) return;

    // A key that is over a lowered quota may still send what it has, which repairs it.
    const earlier = holdings.filter((holding) => holding.sha256 === sha256 && holding.id !== id);
    for (const holding of earlier) if (await this.#store.stat(KEYS.claim.key(holding))) return;

    const isCutOff = await pMap(others, (holding) => this.#isCutOff(holding), AT_ONCE);
    const used = bytesOf(others.filter((_, index) => !isCutOff[index]));
    if (used + size <= this.#bytes) return;
    throw new RequestRefused(
      'quota_exceeded',
      `This key uses ${used} of its ${this.#bytes} bytes, and the file has ${size}. Delete some files first.`,
    );
  }

  /** What a crash left is in no list, so its owner could never free it. */
  async #isCutOff(holding: Listed<Claim>): Promise<boolean> {
    const isYoung = holding.modifiedAt.getTime() > Date.now() - LONGEST_WORK_SECS * 1000;
    if (isYoung || this.#finished.get(holding.id)) return false;
    const keys = [KEYS.claim.key(holding), sidecarKey(holding.community, holding.sha256)];
    if ((await Promise.all(keys.map((key) => this.#store.stat(key)))).includes(undefined))
      return true;
    // A copy, as a slice would keep its page of the listing in memory.
    this.#finished.set(structuredClone(holding.id), true);
    return false;
  }
}
