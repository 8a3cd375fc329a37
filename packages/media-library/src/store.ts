import type { PageFunction } from '@buzz/bucket-index';
import type { ByteSource } from '@buzz/media-validation';
import type { Readable } from 'node:stream';

/** What a store knows of an object without reading it. */
export interface ObjectInfo {
  size: number;
  modifiedAt: Date;
}

/** One row of a listing. */
export interface ListedObject extends ObjectInfo {
  key: string;
}

/** Both ends are included, and lie inside the object. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Content that nobody needs once it is staged, so that it can give up its room as it is copied. */
export interface Spent extends ByteSource {
  shrinkTo(size: number): Promise<void>;
}

/** Content that a store holds without a key, for one `put` to take without a copy. */
export interface Staged extends ByteSource {
  /** One at a time, and before the `put`. */
  append(bytes: Uint8Array): Promise<void>;
  /** Frees what no `put` has taken. */
  close(): Promise<void>;
}

/** Hints that make a listing cheaper. */
export interface ListOptions {
  /** Lets the store give a folder below the prefix, as a key that ends in `/`, in place of its keys. */
  isShallow?: boolean;
  /** Asks a store that has `listsInOrder` for only the keys that sort after this one, in order. */
  after?: string;
  /** Lets the store give no size and no date, as for a folder. */
  isBare?: boolean;
  /** Lets the store leave out the keys that fail this test. */
  isWanted?: (key: string) => boolean;
}

export const asFolder = (key: string): ListedObject => ({ key, size: 0, modifiedAt: new Date(0) });

/**
 * A bucket. Nothing here needs locks or conditional writes, so any number of servers may share one.
 * An absent key gives `undefined`; every failure is a `StoreError`, and never looks like absence.
 */
export interface Store {
  /** Whether `list` heeds `after`. Without it, a page of an owner's files lists all of them. */
  readonly listsInOrder?: boolean;
  /** Whether each call is a round trip, and any prefix is cheap to list. Reads then ask more at once. */
  readonly isRemote?: boolean;
  /** Replaces the key atomically, and resolves once the object is durable. */
  put(key: string, content: Uint8Array | ByteSource, mimeType: string): Promise<void>;
  /** Does the slow part of a `put` ahead of it. Only for content that may be stored: a crash can leave it. */
  stage?(content: ByteSource | Spent): Promise<Staged>;
  /** Makes a change to a key durable that another call has only made visible so far, in a store where those differ. */
  secure?(key: string): Promise<void>;
  /** The caller must read the stream to its end, or destroy it. */
  get(key: string, range?: ByteRange): Promise<Readable | undefined>;
  stat(key: string): Promise<ObjectInfo | undefined>;
  /** Succeeds if the key is absent. */
  delete(key: string): Promise<void>;
  /** Starts one listing, in no particular order. Ask for its pages one after the other. */
  list(prefix: string, pageSize?: number, options?: ListOptions): PageFunction<ListedObject>;
}

export const DEFAULT_PAGE_SIZE = 1000;

/** The store failed or is full. The message is safe to show, and `cause` is for the operator. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly code: 'store_unavailable' | 'store_full';

  /** The message is safe to show to anyone. The cause is for the operator. */
  constructor(cause: unknown, { isFull = false } = {}) {
    super(isFull ? 'The store is full.' : 'The store is unavailable.', { cause });
    this.code = isFull ? 'store_full' : 'store_unavailable';
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

export function asStoreError(error: unknown): StoreError {
  if (error instanceof StoreError) return error;
  return new StoreError(error, { isFull: hasCode(error, 'ENOSPC', 'EDQUOT') });
}

/** Runs file operations, and turns their failure into a `StoreError`. */
export async function onDisk<Result>(operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    throw asStoreError(error);
  }
}
