import { blobKey, thumbKey } from '@buzz/bucket-index';
import { LRUCache } from 'lru-cache';
import type { Readable } from 'node:stream';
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
export type Absence = 'sidecar_absent' | 'sidecar_unreadable' | 'object_absent';

/** Decides what a community may read. It remembers briefly that a file is there, never that it is not. */
export class Finder {
  readonly #store: Store;
  readonly #readable = new LRUCache<string, ReadableFile>({
    max: MAX_REMEMBERED,
    ttl: REMEMBER_MS,
    ttlResolution: 0,
    perf: performance,
  });

  constructor(store: Store) {
    this.#store = store;
  }

  async find(community: string, sha256: string, variant: Variant): Promise<ReadableFile | Absence> {
    const cacheKey = `${community} ${sha256} ${variant}`;
    const remembered = this.#readable.get(cacheKey);
    if (remembered) return remembered;

    // Counted from before the store is asked, so that a slow answer is not trusted for longer.
    const start = performance.now();
    const found = await this.#lookUp(community, sha256, variant);
    if (typeof found !== 'string') this.#readable.set(cacheKey, found, { start });
    return found;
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
    const info = await this.#store.stat(name);
    if (!info) return 'object_absent';
    return {
      name,
      mimeType: isBlob ? sidecar.mime_type : 'image/jpeg',
      size: info.size,
      open: (range) => this.#store.get(name, range),
    };
  }
}
