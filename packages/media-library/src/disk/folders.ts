// Reads the names in one folder, with a slash after each folder's. Some hold millions.
import { LRUCache } from 'lru-cache';
import { readdirSync, type Dirent, type Stats } from 'node:fs';
import { opendir, readdir } from 'node:fs/promises';
import { hasCode } from '../store.ts';
import { stat } from './descriptors.ts';
import { unlessAbsent } from './files.ts';

const BATCH = 256;

const nameOf = (entry: Dirent): string => (entry.isDirectory() ? `${entry.name}/` : entry.name);

/** The folder of one blob or one key. The many that are, are cheapest to read in one call. */
export const isSmall = (path: string): boolean => /\/[0-9a-f]{64}\/$/.test(path);

export async function readWhole(path: string): Promise<string[]> {
  return (await unlessAbsent(readdir(path, { withFileTypes: true })))?.map(nameOf) ?? [];
}

export function readWholeNow(path: string): string[] {
  try {
    return readdirSync(path, { withFileTypes: true }).map(nameOf);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}

/** In batches, of which only the last may be empty. The folder is closed before the last is given. */
export async function* namesIn(path: string): AsyncGenerator<string[], void, undefined> {
  if (isSmall(path)) return yield await readWhole(path);
  const folder = await unlessAbsent(opendir(path, { bufferSize: BATCH }));
  let names: string[] = [];
  try {
    for (let entry = await folder?.read(); folder && entry;) {
      if (names.length === BATCH) {
        yield names;
        names = [];
      }
      // One trip to the thread pool fetches a batch, whose other entries are then at hand.
      entry = names.push(nameOf(entry)) < BATCH ? folder.readSync() : await folder.read();
    }
  } finally {
    await folder?.close();
  }
  yield names;
}

/** One owner's import can put so many in one folder of a list that reading them outweighs the rest of a page. */
const MANY_NAMES = 1000;
const MAX_REMEMBERED_NAMES = 300_000;
/** No file system's clock is coarser, so a change after this long gives a folder another time. */
const DISTINCT_AGE_MS = 2000;

const versionOf = (stats: Stats | undefined): string => `${stats?.ino} ${stats?.ctimeMs}`;

const remembered = new LRUCache<string, { version: string; names: readonly string[] }>({
  maxSize: MAX_REMEMBERED_NAMES,
  sizeCalculation: ({ names }) => names.length,
});

/** A large folder is read again only if it has changed. */
export async function sortedNamesIn(path: string): Promise<readonly string[]> {
  const known = remembered.get(path);
  if (known && known.version === versionOf(await unlessAbsent(stat(path)))) return known.names;
  remembered.delete(path);

  const settledBefore = Date.now() - DISTINCT_AGE_MS;
  const names = (await readWhole(path)).sort();
  const stats = names.length < MANY_NAMES ? undefined : await unlessAbsent(stat(path));
  if (stats && stats.ctimeMs < settledBefore)
    remembered.set(path, { version: versionOf(stats), names });
  return names;
}
