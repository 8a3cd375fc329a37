import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode } from '../file-errors.ts';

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

async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** A name is durable only once its folder is synced, and any folder on the way may be new too. */
export async function syncFoldersAbove(path: string, top: string): Promise<void> {
  // Windows cannot sync a folder, and journals renames itself.
  if (process.platform === 'win32') return;
  for (let child = path; child !== top; child = dirname(child)) await syncFolder(dirname(child));
}
