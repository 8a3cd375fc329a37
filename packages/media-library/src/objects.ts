import { pagesOf, SweepError, type KeyLayout, type PageFunction } from '@buzz/bucket-index';
import { StoreError, type ListedObject, type Store } from './store.ts';

/** How many store calls one request or command makes at a time. */
export const AT_ONCE = { concurrency: 16 };

const NOTHING = new Uint8Array();

/** For a key that says everything by its name. */
export function putEmpty(store: Store, key: string): Promise<void> {
  return store.put(key, NOTHING, 'application/octet-stream');
}

export function putJson(store: Store, key: string, value: object): Promise<void> {
  return store.put(key, Buffer.from(JSON.stringify(value)), 'application/json');
}

/** Gives undefined if the key is absent. A store that fails throws. */
export async function getBytes(store: Store, key: string): Promise<Uint8Array | undefined> {
  const stream = await store.get(key);
  return stream?.toArray().then(
    (chunks: Uint8Array[]) => Buffer.concat(chunks),
    (error: unknown) => Promise.reject(new StoreError(error)),
  );
}

/** Gives null if the key holds no JSON. */
export async function getJson(store: Store, key: string): Promise<unknown> {
  const bytes = await getBytes(store, key);
  if (!bytes) return undefined;
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/** A listing that is cut short throws a `StoreError`, like any other failure of the store. */
export async function* objectsOf(
  listPage: PageFunction<ListedObject>,
): AsyncGenerator<ListedObject> {
  try {
    for await (const page of pagesOf(listPage, { maxObjects: Infinity })) yield* page;
  } catch (error) {
    if (!(error instanceof SweepError)) throw error;
    throw error.cause instanceof StoreError ? error.cause : new StoreError(error);
  }
}

export type Listed<Parts> = Parts & { modifiedAt: Date };

/** The keys of one kind that start with the given parts. Unknown keys among them are passed over. */
export async function listKeys<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  start?: Partial<NoInfer<Parts>>,
  limit = Infinity,
): Promise<Listed<Parts>[]> {
  const found: Listed<Parts>[] = [];
  const listPage = store.list(layout.prefix(start), limit === Infinity ? undefined : limit);
  for await (const { key, modifiedAt } of objectsOf(listPage)) {
    const parts = layout.parse(key);
    if (parts && found.push({ ...parts, modifiedAt }) === limit) break;
  }
  return found;
}

export async function hasKey<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  start: Partial<NoInfer<Parts>>,
): Promise<boolean> {
  return (await listKeys(store, layout, start, 1)).length > 0;
}

/** Unlike `Promise.all`, it fails only when no write is under way any more. */
export async function allWrites(writes: readonly Promise<void>[]): Promise<void> {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}
