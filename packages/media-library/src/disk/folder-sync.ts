import { openSync } from 'node:fs';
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

/** A change is durable only once its folder is synced, and any folder on the way may be new or gone. */
export async function syncFoldersAbove(path: string, top: string): Promise<void> {
  // Windows cannot sync a folder, and journals renames itself.
  if (process.platform === 'win32') return;
  await Promise.all(foldersAbove(path, top).map(syncFolder));
}
