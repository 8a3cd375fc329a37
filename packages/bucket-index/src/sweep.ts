import { InventoryFold, type Inventory } from './fold.ts';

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

export interface SweepOptions {
  /** Default: 1,000,000. */
  maxObjects?: number;
  /** Pass `AbortSignal.timeout(ms)` to bound the sweep, even if a page never arrives. */
  signal?: AbortSignal;
}

export type SweepErrorCode =
  | 'too_many_objects'
  | 'missing_token'
  | 'repeated_token'
  | 'store_error'
  | 'timeout';

export class SweepError extends Error {
  override readonly name = 'SweepError';
  readonly code: SweepErrorCode;

  constructor(code: SweepErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

async function fetchPage(request: () => Promise<Page>, signal?: AbortSignal): Promise<Page> {
  const settled = new AbortController();
  try {
    signal?.throwIfAborted();
    return await new Promise<Page>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: settled.signal });
      request().then(resolve, reject);
    });
  } catch (cause) {
    throw signal?.aborted
      ? new SweepError('timeout', 'The listing did not finish in time.', { cause })
      : new SweepError('store_error', 'The store failed to list a page.', { cause });
  } finally {
    settled.abort();
  }
}

/** Gives the figures of a whole listing or throws a `SweepError`: a part would invent orphans. */
export async function takeInventory(
  listPage: PageFunction,
  { maxObjects = 1_000_000, signal }: SweepOptions = {},
): Promise<Inventory> {
  const fold = new InventoryFold();
  const usedTokens = new Set<string>();
  let token: string | undefined;

  for (;;) {
    const page = await fetchPage(() => listPage(token), signal);
    if (fold.objects + page.objects.length > maxObjects) {
      throw new SweepError('too_many_objects', `The bucket has more than ${maxObjects} objects.`);
    }
    for (const { key, size } of page.objects) fold.add(key, size);
    if (!page.isTruncated) return fold.finish();

    token = page.nextToken;
    if (!token) {
      throw new SweepError('missing_token', 'The store cut a page short and gave no token.');
    }
    if (usedTokens.has(token)) {
      throw new SweepError('repeated_token', 'The store gave the same page token twice.');
    }
    usedTokens.add(token);
  }
}
