import { statSync } from 'node:fs';
import { mkdir, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode } from '../store.ts';
import { PRIVATE_FOLDER } from '../temp-files.ts';

/** Each loss takes another removal of the same folder within microseconds. */
const MAX_FOLDER_RACES = 100;

export async function unlessAbsent<Result>(
  operation: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/**
 * Every request looks for takedowns, marks or damage, of which most stores have none. The few top
 * folders never leave the system's cache, so asking for one is not worth a trip to the thread pool.
 */
export function lacksTopFolder(root: string, key: string): boolean {
  const end = key.indexOf('/');
  return end > 0 && !statSync(`${root}/${key.slice(0, end)}`, { throwIfNoEntry: false });
}

/** Makes the folder that `create` needs, again if another process has removed it for being empty. */
export async function inFolder<Result>(
  folder: string,
  create: () => Promise<Result>,
  isLikelyNew = false,
): Promise<Result> {
  for (let races = 0; ; races += 1) {
    try {
      if (races > 0 || isLikelyNew) await mkdir(folder, PRIVATE_FOLDER);
      return await create();
    } catch (error) {
      // Node's recursive mkdir says ENOTDIR when a folder on the way vanishes under it.
      if (!hasCode(error, 'ENOENT', 'ENOTDIR') || races === MAX_FOLDER_RACES) throw error;
    }
  }
}

/** Goes up from a folder for as long as they are empty. The system refuses any other, atomically. */
export async function removeEmptyFolders(folder: string, top: string): Promise<void> {
  try {
    for (let at = folder; at !== top; at = dirname(at)) await unlessAbsent(rmdir(at));
  } catch {
    // A folder that stays does no harm.
  }
}
