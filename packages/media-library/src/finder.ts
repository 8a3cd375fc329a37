import { LRUCache } from 'lru-cache';
import type { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { lookUp, type Absence, type Found, type Wanted } from './look-up.ts';
import { getBytes } from './objects.ts';
import { Recent } from './recent.ts';
import type { ByteRange, Store } from './store.ts';

/** What a cached file costs beside its bytes. */
const OVERHEAD_BYTES = 2048;
/** Enough for thumbnails and most screenshots. A slow reader pins no more than this. */
const MAX_SMALL_BYTES = 256 * 1024;
const MAX_CACHED_BYTES = 32 * 1024 * 1024;

/** A blob or a thumbnail that a community may read. */
export interface ReadableFile {
  /** The canonical file name, which is also the key. */
  name: string;
  mimeType: string;
  size: number;
  /** Gives undefined if the object has gone since it was found. */
  open: (range?: ByteRange) => Promise<Readable | undefined>;
  /** Only a small file has it: all its bytes, shared with other readers, and at once if they are cached. */
  read?: () => Uint8Array | Promise<Uint8Array | undefined>;
}

type Answer = { found: Found; file: ReadableFile } | Absence;

interface Contents {
  file: ReadableFile;
  bytes: Uint8Array | Promise<Uint8Array | undefined>;
}

const cacheKeyOf = ({ community, sha256, variant }: Wanted): string =>
  `${community} ${sha256} ${variant}`;

/** Remembers briefly, for each community apart, that a file is there, and never that it is not. */
export class Finder {
  readonly #store: Store;
  readonly #answers = new Recent<Answer>((answer) => typeof answer === 'object');
  /** Reached only through a file that was found. */
  readonly #contents = new LRUCache<string, Contents>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ file }) => file.size + OVERHEAD_BYTES,
  });

  constructor(store: Store) {
    this.#store = store;
  }

  /** What `find` would give, if that takes no waiting. */
  recall(wanted: Wanted): ReadableFile | undefined {
    const answer = this.#answers.recall(cacheKeyOf(wanted), (last) => this.#ask(wanted, last));
    return typeof answer === 'object' ? answer.file : undefined;
  }

  async find(wanted: Wanted): Promise<ReadableFile | Absence> {
    const answer = await this.#answers.get(cacheKeyOf(wanted), (last) => this.#ask(wanted, last));
    return typeof answer === 'object' ? answer.file : answer;
  }

  forget(community: string, sha256: string): void {
    for (const variant of ['blob', 'thumbnail'] as const) {
      const key = cacheKeyOf({ community, sha256, variant });
      this.#answers.forget(key);
      this.#contents.delete(key);
    }
  }

  /** An object that has not changed stays the same file, and so keeps its cached bytes. */
  async #ask(wanted: Wanted, earlier?: Answer): Promise<Answer> {
    const found = await lookUp(this.#store, wanted);
    if (typeof found === 'string') return found;
    if (typeof earlier === 'object' && isDeepStrictEqual(earlier.found, found)) return earlier;

    const { name, mimeType, size } = found;
    const key = cacheKeyOf(wanted);
    const open: ReadableFile['open'] = (range) => this.#store.get(name, range);
    const file: ReadableFile = { name, mimeType, size, open };
    if (size <= MAX_SMALL_BYTES) file.read = () => this.#contentsOf(key, file);
    return { found, file };
  }

  #contentsOf(cacheKey: string, file: ReadableFile): Contents['bytes'] {
    const cached = this.#contents.get(cacheKey);
    if (cached?.file === file) return cached.bytes;

    const bytes = getBytes(this.#store, file.name).then((all) =>
      all?.length === file.size ? all : undefined,
    );
    const entry: Contents = { file, bytes };
    this.#contents.set(cacheKey, entry);
    const drop = (): boolean => this.#contents.delete(cacheKey);
    bytes.then((all) => (all ? (entry.bytes = all) : drop()), drop);
    return bytes;
  }
}
