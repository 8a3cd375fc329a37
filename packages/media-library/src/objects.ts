import { pagesOf, SweepError, type KeyLayout, type PageFunction } from '@buzz/bucket-index';
import { randomInt } from 'node:crypto';
import { ulid } from 'ulid';
import { StoreError, type ByteRange, type ListedObject, type Store } from './store.ts';

/** How many store calls one request or command makes at a time. */
export const AT_ONCE = { concurrency: 16 };

const NOTHING = new Uint8Array();

const ULID_DIGITS = 32;

/** A ULID. `randomInt` draws from a pool, where the library would ask the system for each digit. */
export const newId = (now?: number): string =>
  ulid(now, () => randomInt(ULID_DIGITS) / ULID_DIGITS);

/** For a key that says everything by its name. */
export function putEmpty(store: Store, key: string): Promise<void> {
  return store.put(key, NOTHING, 'application/octet-stream');
}

export function putJson(store: Store, key: string, value: object): Promise<void> {
  return store.put(key, Buffer.from(JSON.stringify(value)), 'application/json');
}

/** Gives undefined if the key is absent. A store that fails throws. */
export async function getBytes(
  store: Store,
  key: string,
  range?: ByteRange,
): Promise<Uint8Array | undefined> {
  const stream = await store.get(key, range);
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
): AsyncGenerator<ListedObject, void> {
  try {
    for await (const page of pagesOf(listPage, { maxObjects: Infinity })) yield* page;
  } catch (error) {
    if (!(error instanceof SweepError)) throw error;
    throw error.cause instanceof StoreError ? error.cause : new StoreError(error);
  }
}

/** The objects below a prefix whose keys sort after `after`, in order. */
export async function* listInOrder(
  store: Store,
  prefix: string,
  after: string,
  pageSize?: number,
): AsyncGenerator<ListedObject, void> {
  if (store.listsInOrder) return yield* objectsOf(store.list(prefix, pageSize, { after }));
  const wanted: ListedObject[] = [];
  for await (const object of objectsOf(store.list(prefix)))
    if (object.key > after) wanted.push(object);
  yield* wanted.sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** A key's parts, with the date and the size of its object. */
export type Listed<Parts> = Parts & { modifiedAt: Date; bytes: number };

export function parseListed<Parts>(
  layout: KeyLayout<Parts>,
  { key, modifiedAt, size }: ListedObject,
): Listed<Parts> | undefined {
  const parts = layout.parse(key);
  return parts && { ...parts, modifiedAt, bytes: size };
}

/** The keys of one kind that start with the given parts. Unknown keys among them are passed over. */
export async function* keysOf<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  start?: Partial<NoInfer<Parts>>,
  pageSize?: number,
): AsyncGenerator<Listed<Parts>> {
  for await (const object of objectsOf(store.list(layout.prefix(start), pageSize))) {
    const listed = parseListed(layout, object);
    if (listed) yield listed;
  }
}

export async function listKeys<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  start?: Partial<NoInfer<Parts>>,
  limit?: number,
): Promise<Listed<Parts>[]> {
  const found: Listed<Parts>[] = [];
  for await (const key of keysOf(store, layout, start, limit)) if (found.push(key) === limit) break;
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
export async function allWrites(
  writes: readonly (Promise<void> | boolean | undefined)[],
): Promise<void> {
  const begun = writes.filter((write) => write instanceof Promise);
  for (const outcome of await Promise.allSettled(begun))
    if (outcome.status === 'rejected') throw outcome.reason;
}
