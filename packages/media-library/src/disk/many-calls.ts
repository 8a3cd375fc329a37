import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';

/** Fewer belong to a request, which must not hold up others while a disk seeks. */
const MANY_CALLS = 16;
const TURN_MS = 0.25;
/** Enough to keep the thread pool busy, and few enough that an upload's calls need not queue. */
const IN_THE_POOL = { concurrency: 8 };

/**
 * Makes a file system call for each item. From the system's cache it costs a fraction of a trip to the
 * thread pool, so many are made on this thread, in short turns, until one has had to wait for the disk.
 */
export async function callForEach<Item, Result>(
  items: readonly Item[],
  callNow: (item: Item) => Result,
  callInPool: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  if (items.length < MANY_CALLS) return Promise.all(items.map(callInPool));
  const results: Result[] = [];
  let turnBegan = performance.now();
  let callBegan = turnBegan;
  for (const item of items) {
    results.push(callNow(item));
    const now = performance.now();
    if (now - callBegan > TURN_MS) break;
    callBegan = now;
    if (now - turnBegan < TURN_MS) continue;
    await setImmediate();
    callBegan = turnBegan = performance.now();
  }
  if (results.length === items.length) return results;
  return [...results, ...(await pMap(items.slice(results.length), callInPool, IN_THE_POOL))];
}
