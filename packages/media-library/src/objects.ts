import { pagesOf, SweepError, type KeyLayout, type PageFunction } from '@buzz/bucket-index';
import { randomInt } from 'node:crypto';
import { ulid } from 'ulid';
import {
  StoreError,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type Store,
} from './store.ts';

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

/** Whether the key is there to stay. Whoever wrote it may not have made it durable yet. */
export async function isDurable(store: Store, key: string): Promise<boolean> {
  if (!(await store.stat(key))) return false;
  await store.secure?.(key);
  return true;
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

/** For what is kept of a listed key, which may be a slice that holds its whole page in memory. */
export const copyOf = (text: string): string => Buffer.from(text).toString();

const WHOLE = { maxObjects: Infinity };

/** A listing that is cut short throws a `StoreError`, like any other failure of the store. */
function failureOfListing(error: unknown): unknown {
  if (!(error instanceof SweepError)) return error;
  return error.cause instanceof StoreError ? error.cause : new StoreError(error);
}

export async function* objectsOf(
  listPage: PageFunction<ListedObject>,
): AsyncGenerator<ListedObject, void> {
  try {
    for await (const page of pagesOf(listPage, WHOLE)) yield* page;
  } catch (error) {
    throw failureOfListing(error);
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
  return parts && Object.assign(parts, { modifiedAt, bytes: size });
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

/** The same at once. Most requests make several, so it does without the steps of `keysOf`. */
export async function listKeys<Parts>(
  store: Store,
  layout: KeyLayout<Parts>,
  start?: Partial<NoInfer<Parts>>,
  limit?: number,
  options?: ListOptions,
): Promise<Listed<Parts>[]> {
  const found: Listed<Parts>[] = [];
  try {
    for await (const page of pagesOf(store.list(layout.prefix(start), limit, options), WHOLE)) {
      for (const object of page) {
        const listed = parseListed(layout, object);
        if (listed && found.push(listed) === limit) return found;
      }
    }
  } catch (error) {
    throw failureOfListing(error);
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
export async function allWrites(
  writes: readonly (Promise<void> | boolean | undefined)[],
): Promise<void> {
  const begun = writes.filter((write) => write instanceof Promise);
  for (const outcome of await Promise.allSettled(begun))
    if (outcome.status === 'rejected') throw outcome.reason;
}
