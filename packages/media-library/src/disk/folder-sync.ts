import { LRUCache } from 'lru-cache';
import { openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { syncAndClose } from './descriptors.ts';
import { unlessAbsent } from './files.ts';

interface Turns {
  running: Promise<void>;
  next?: Promise<void>;
}

const underWay = new Map<string, Turns>();

/** The folder has just been used, so opening it waits for no disk. */
async function syncNow(folder: string): Promise<void> {
  return syncAndClose(openSync(folder, 'r'));
}

function start(folder: string): Promise<void> {
  const turns: Turns = {
    running: unlessAbsent(syncNow(folder)).finally(() => {
      if (!turns.next) underWay.delete(folder);
    }),
  };
  underWay.set(folder, turns);
  return turns.running;
}

/** A sync that has begun may miss the caller's change, so all who come meanwhile share the next one. */
function syncFolder(folder: string): Promise<void> {
  const turns = underWay.get(folder);
  if (!turns) return start(folder);
  const again = (): Promise<void> => start(folder);
  return (turns.next ??= turns.running.then(again, again));
}

/** Nearest first, and `top` last. */
function foldersAbove(path: string, top: string): string[] {
  return path === top ? [] : [dirname(path), ...foldersAbove(dirname(path), top)];
}

async function syncAll(folders: string[]): Promise<void> {
  // Windows cannot sync a folder, and journals renames itself.
  if (process.platform !== 'win32') await Promise.all(folders.map(syncFolder));
}

/** A change is durable only once its folder is synced, and any folder on the way may be new or gone. */
export function syncFoldersAbove(path: string, top: string): Promise<void> {
  return syncAll(foldersAbove(path, top));
}

/** Folders whose own names are known to be durable, by when they were made. */
const anchored = new LRUCache<string, number>({ max: 1000 });
/** No file system's clock is coarser, so a folder that replaces one of this age has another birth time. */
const DISTINCT_AGE_MS = 2000;

/** Only a hint: the folder may have been removed since. */
export const isOftenUsed = (folder: string): boolean => anchored.has(folder);

/** The same for a file that was just named, but only up to the first folder that is anchored. */
export async function syncNewName(path: string, top: string): Promise<void> {
  const births = new Map<string, number>();
  for (const folder of foldersAbove(path, top)) {
    // It is zero where the file system keeps none, and for the top, which needs no anchor.
    const bornAt =
      folder === top ? 0 : (statSync(folder, { throwIfNoEntry: false })?.birthtimeMs ?? 0);
    births.set(folder, bornAt);
    if (anchored.get(folder) === bornAt) break;
  }
  const oldEnough = Date.now() - DISTINCT_AGE_MS;
  await syncAll([...births.keys()]);
  for (const [folder, bornAt] of births)
    if (bornAt > 0 && bornAt < oldEnough) anchored.set(folder, bornAt);
}
