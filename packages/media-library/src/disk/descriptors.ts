// Plain descriptors cost a third of what file handles do, and an upload opens a dozen files and folders.
import fs from 'node:fs';
import { promisify } from 'node:util';

export const create = (path: string, flags: 'w' | 'wx'): Promise<number> =>
  promisify(fs.open)(path, flags, 0o600);

export const append = (descriptor: number, bytes: Uint8Array): Promise<void> =>
  promisify(fs.writeFile)(descriptor, bytes);

export const sync = (descriptor: number): Promise<void> => promisify(fs.fsync)(descriptor);

/** Closing what is synced waits for nothing, so it is not worth a trip to the thread pool. */
export function syncAndClose(descriptor: number): Promise<void> {
  return sync(descriptor).finally(() => fs.closeSync(descriptor));
}
