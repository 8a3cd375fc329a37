import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { LRUCache } from 'lru-cache';
import type { Readable } from 'node:stream';
import { isDeleted } from './claims.ts';
import { isKnownWrong } from './damage.ts';
import { hasKey } from './objects.ts';
import { readSidecar } from './sidecar.ts';
import type { ByteRange, Store } from './store.ts';

const REMEMBER_MS = 5000;
const MAX_REMEMBERED = 10_000;

export type Variant = 'blob' | 'thumbnail';

export interface ReadableFile {
  /** The canonical file name, which is also the key. */
  name: string;
  mimeType: string;
  size: number;
  /** Gives undefined if the object has gone since it was found. */
  open: (range?: ByteRange) => Promise<Readable | undefined>;
}

/** For the operator's log only: a client must not learn which it was. */
export type Absence =
  | 'sidecar_absent'
  | 'sidecar_unreadable'
  | 'taken_down'
  | 'deleted'
  | 'damaged'
  | 'object_absent';

const cacheKeyOf = (community: string, sha256: string, variant: Variant): string =>
  `${community} ${sha256} ${variant}`;

/** Decides what a community may read. It remembers briefly that a file is there, never that it is not. */
export class Finder {
  readonly #store: Store;
  readonly #readable = new LRUCache<string, ReadableFile>({
    max: MAX_REMEMBERED,
    ttl: REMEMBER_MS,
    ttlResolution: 0,
    perf: performance,
  });
  #timesForgotten = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  async find(community: string, sha256: string, variant: Variant): Promise<ReadableFile | Absence> {
    const cacheKey = cacheKeyOf(community, sha256, variant);
    const remembered = this.#readable.get(cacheKey);
    if (remembered) return remembered;

    // Counted from before the store is asked, so that a slow answer is not trusted for longer.
    const start = performance.now();
    const timesForgotten = this.#timesForgotten;
    const found = await this.#lookUp(community, sha256, variant);
    if (typeof found !== 'string' && timesForgotten === this.#timesForgotten)
      this.#readable.set(cacheKey, found, { start });
    return found;
  }

  /** Look-ups that are under way may have seen the blob too, so they are not remembered either. */
  forget(community: string, sha256: string): void {
    this.#timesForgotten += 1;
    this.#readable.delete(cacheKeyOf(community, sha256, 'blob'));
    this.#readable.delete(cacheKeyOf(community, sha256, 'thumbnail'));
  }

  async #lookUp(
    community: string,
    sha256: string,
    variant: Variant,
  ): Promise<ReadableFile | Absence> {
    const sidecar = await readSidecar(this.#store, community, sha256);
    if (typeof sidecar === 'string') return `sidecar_${sidecar}`;

    const isBlob = variant === 'blob';
    const name = isBlob ? blobKey(sha256, sidecar.ext) : thumbKey(sha256);
    const [isTakenDown, hasNoOwner, info, note] = await Promise.all([
      hasKey(this.#store, KEYS.takedown, { sha256 }),
      isDeleted(this.#store, community, sha256, sidecar),
      this.#store.stat(name),
      isBlob ? this.#store.stat(KEYS.damage.key({ sha256, ext: sidecar.ext })) : undefined,
    ]);
    if (isTakenDown) return 'taken_down';
    if (hasNoOwner) return 'deleted';
    if (!info) return 'object_absent';
    // Browsers would keep wrong bytes for a year, and clients do not upload what a server says it has.
    if (isKnownWrong(info, note)) return 'damaged';
    return {
      name,
      mimeType: isBlob ? sidecar.mime_type : 'image/jpeg',
      size: info.size,
      open: (range) => this.#store.get(name, range),
    };
  }
}
