import { LRUCache } from 'lru-cache';
import type { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { lookUp, type Absence, type Found, type Wanted } from './look-up.ts';
import { getBytes } from './objects.ts';
import type { ByteRange, Store } from './store.ts';

const REMEMBER_MS = 5000;
/** A file in demand is looked up again before that, so that no reader waits for the store. */
const RENEW_AFTER_MS = 3000;
const MAX_REMEMBERED = 10_000;
/** Enough for thumbnails and most screenshots. A slow reader pins no more than this. */
const MAX_SMALL_BYTES = 256 * 1024;
const MAX_CACHED_BYTES = 32 * 1024 * 1024;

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

interface Memory {
  answer: Promise<Answer>;
  /** The answer, once it has come. */
  settled?: Answer;
  /** When the store was asked, so that a slow answer is not trusted for longer. */
  askedAt: number;
  isRenewing?: true;
}

interface Contents {
  file: ReadableFile;
  bytes: Uint8Array | Promise<Uint8Array | undefined>;
}

const cacheKeyOf = ({ community, sha256, variant }: Wanted): string =>
  `${community} ${sha256} ${variant}`;

/** Remembers briefly, for each community apart, that a file is there, and never that it is not. */
export class Finder {
  readonly #store: Store;
  readonly #memories = new LRUCache<string, Memory>({ max: MAX_REMEMBERED });
  /** Reached only through a file that was found. */
  readonly #contents = new LRUCache<string, Contents>({
    max: MAX_REMEMBERED,
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ file }) => file.size + 1,
  });

  constructor(store: Store) {
    this.#store = store;
  }

  /** What `find` would give, if that takes no waiting. */
  recall(wanted: Wanted): ReadableFile | undefined {
    const memory = this.#memories.get(cacheKeyOf(wanted));
    if (typeof memory?.settled !== 'object') return undefined;
    const age = performance.now() - memory.askedAt;
    if (age >= REMEMBER_MS) return undefined;
    if (age > RENEW_AFTER_MS && !memory.isRenewing)
      void this.#renew(wanted, memory, memory.settled);
    return memory.settled.file;
  }

  async find(wanted: Wanted): Promise<ReadableFile | Absence> {
    const recalled = this.recall(wanted);
    if (recalled) return recalled;

    const key = cacheKeyOf(wanted);
    const memory = this.#memories.get(key);
    if (memory && performance.now() - memory.askedAt < REMEMBER_MS) {
      const shared = await memory.answer;
      // That look-up may have begun before an upload ended, so only its success is shared.
      if (typeof shared === 'object') return shared.file;
    }

    const fresh: Memory = { askedAt: performance.now(), answer: this.#ask(wanted) };
    this.#memories.set(key, fresh);
    let answer: Answer | undefined;
    try {
      answer = fresh.settled = await fresh.answer;
      return typeof answer === 'object' ? answer.file : answer;
    } finally {
      if (typeof answer !== 'object' && this.#memories.peek(key) === fresh) this.#drop(key);
    }
  }

  forget(community: string, sha256: string): void {
    this.#drop(cacheKeyOf({ community, sha256, variant: 'blob' }));
    this.#drop(cacheKeyOf({ community, sha256, variant: 'thumbnail' }));
  }

  #drop(key: string): void {
    this.#memories.delete(key);
    this.#contents.delete(key);
  }

  async #renew(wanted: Wanted, memory: Memory, earlier: Answer): Promise<void> {
    const key = cacheKeyOf(wanted);
    const askedAt = performance.now();
    memory.isRenewing = true;
    // If the store fails, the memory runs out and the next reader hears of it.
    const answer = await this.#ask(wanted, earlier).catch(() => undefined);
    if (!answer || this.#memories.peek(key) !== memory) return;
    if (typeof answer === 'object')
      this.#memories.set(key, { askedAt, answer: Promise.resolve(answer), settled: answer });
    else this.#drop(key);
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
