import { countObject, emptyInventory, HashTallies, type Inventory } from './fold.ts';
import { classifyKey, KEYS } from './keys.ts';

/** One answer to a request for a listing. */
export interface Page<Entry = { key: string; size: number }> {
  objects: readonly Entry[];
  /** More pages follow, and `nextToken` asks for the next one. */
  isTruncated: boolean;
  nextToken?: string | undefined;
}

/** Is called without a token for the first page. */
export type PageFunction<Entry = { key: string; size: number }> = (
  token?: string,
) => Promise<Page<Entry>>;

/** What bounds a listing, and who is told of its progress. */
export interface SweepOptions {
  /** Default: 1,000,000. */
  maxObjects?: number;
  /** Pass `AbortSignal.timeout(ms)` to bound the sweep, even if a page never arrives. */
  signal?: AbortSignal;
  /** Called after each page, with the number of objects so far. */
  onProgress?: (objects: number) => unknown;
}

/** The limits of an inventory, and how to take a large one in slices. */
export interface InventoryOptions extends SweepOptions {
  /** Starts a listing of the keys with a prefix. With it, memory stays bounded at any size. */
  listPrefix?: (prefix: string) => PageFunction;
  /** With `listPrefix`: the most hashes that are tallied at a time. Default: 1,000,000. */
  hashesInASlice?: number;
}

/** Why a listing was given up. */
export type SweepErrorCode =
  | 'too_many_objects'
  | 'missing_token'
  | 'repeated_token'
  | 'store_error'
  | 'timeout';

/** A listing could not be read to its end, so there is no result. */
export class SweepError extends Error {
  override readonly name = 'SweepError';
  readonly code: SweepErrorCode;

  constructor(code: SweepErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

async function unlessAborted<Result>(
  request: () => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  signal.throwIfAborted();
  return new Promise<Result>((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    // Removed by hand: with the `signal` option, Node 20 can hold on to the pages.
    void request()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

async function fetchPage<Entry>(
  request: () => Promise<Page<Entry>>,
  signal?: AbortSignal,
): Promise<Page<Entry>> {
  try {
    return await (signal ? unlessAborted(request, signal) : request());
  } catch (cause) {
    throw signal?.aborted
      ? new SweepError('timeout', 'The listing did not finish in time.', { cause })
      : new SweepError('store_error', 'The store failed to list a page.', { cause });
  }
}

/** Yields a listing page by page. It ends only if the listing is whole, and else throws a `SweepError`. */
export async function* pagesOf<Entry>(
  listPage: PageFunction<Entry>,
  { maxObjects = 1_000_000, signal, onProgress }: SweepOptions = {},
): AsyncGenerator<readonly Entry[]> {
  const usedTokens = new Set<string>();
  let token: string | undefined;
  let listed = 0;

  for (;;) {
    const page = await fetchPage(() => listPage(token), signal);
    listed += page.objects.length;
    if (listed > maxObjects) {
      throw new SweepError('too_many_objects', `The bucket has more than ${maxObjects} objects.`);
    }
    yield page.objects;
    await onProgress?.(listed);
    if (!page.isTruncated) return;

    token = page.nextToken;
    if (!token) {
      throw new SweepError('missing_token', 'The store cut a page short and gave no token.');
    }
    // A copy, as a token that was sliced from its page would keep the whole page in memory.
    const copy = JSON.stringify(token);
    if (usedTokens.has(copy)) {
      throw new SweepError('repeated_token', 'The store gave the same page token twice.');
    }
    usedTokens.add(copy);
  }
}

/** Tallies hashes in as many slices as their number needs, by their first digits. */
async function tallyInSlices(
  inventory: Inventory,
  listPrefix: (prefix: string) => PageFunction,
  slices: number,
  { signal, onProgress }: SweepOptions,
): Promise<void> {
  const digits = Math.max(1, Math.ceil(Math.log2(slices) / 4));
  const folders = Object.keys(inventory.communities).map((community) =>
    KEYS.sidecar.prefix({ community }),
  );
  // Every object has been counted, but whoever listens must still hear that the work goes on.
  const listing = {
    maxObjects: Infinity,
    signal,
    onProgress: () => onProgress?.(inventory.physical.objects),
  };
  for (let slice = 0; slice < 16 ** digits; slice += 1) {
    const tallies = new HashTallies();
    for (const folder of ['', ...folders]) {
      const listPage = listPrefix(folder + slice.toString(16).padStart(digits, '0'));
      for await (const objects of pagesOf(listPage, listing))
        for (const { key, size } of objects) tallies.add(classifyKey(key), size);
    }
    tallies.addTo(inventory);
  }
}

/** Gives the figures of a whole listing or throws a `SweepError`: a part would invent orphans. */
export async function takeInventory(
  listPage: PageFunction,
  options: InventoryOptions = {},
): Promise<Inventory> {
  const { listPrefix, hashesInASlice = 1_000_000 } = options;
  const inventory = emptyInventory();
  let tallies: HashTallies | undefined = new HashTallies();
  let blobs = 0;
  for await (const objects of pagesOf(listPage, options)) {
    for (const { key, size } of objects) {
      const known = classifyKey(key);
      countObject(inventory, known, size);
      tallies?.add(known, size);
      if (known.class === 'blob') blobs += 1;
    }
    if (listPrefix && tallies && tallies.size > hashesInASlice) tallies = undefined;
  }
  if (tallies) tallies.addTo(inventory);
  else if (listPrefix) await tallyInSlices(inventory, listPrefix, blobs / hashesInASlice, options);
  return inventory;
}
