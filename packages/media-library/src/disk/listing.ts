import type { PageFunction } from '@buzz/bucket-index';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { onDisk } from '../file-errors.ts';
import { asFolder, type ListedObject, type ObjectInfo } from '../store.ts';
import { removeEmptyFolders, unlessAbsent } from './files.ts';

interface Walk {
  root: string;
  prefix: string;
  isShallow: boolean;
}

async function* keysBelow(walk: Walk, folder: string): AsyncGenerator<string> {
  const { root, prefix, isShallow } = walk;
  const entries = await unlessAbsent(readdir(join(root, folder), { withFileTypes: true }));
  // A crash can leave an empty folder, which only a walk comes across.
  if (entries?.length === 0 && folder.length > prefix.length)
    await removeEmptyFolders(resolve(root, folder), root);
  for (const entry of entries ?? []) {
    const key = folder + entry.name;
    if (!key.startsWith(prefix)) continue;
    if (!entry.isDirectory()) yield key;
    else if (isShallow) yield `${key}/`;
    else yield* keysBelow(walk, `${key}/`);
  }
}

/** One walk serves all pages, so that a listing reads each folder once. */
export function listFolder(
  walk: Walk,
  pageSize: number,
  stat: (key: string) => Promise<ObjectInfo | undefined>,
): PageFunction<ListedObject> {
  const keys = keysBelow(walk, walk.prefix.slice(0, walk.prefix.lastIndexOf('/') + 1));
  const describe = async (key: string): Promise<ListedObject | undefined> => {
    if (key.endsWith('/')) return asFolder(key);
    const info = await stat(key);
    return info && { key, ...info };
  };
  let expectedToken: string | undefined;

  return (token) =>
    onDisk(async () => {
      if (token !== expectedToken)
        throw new RangeError('Pages must be asked for in order, once each.');
      // No token matches until this page is whole, so a failed walk cannot pass for a finished one.
      expectedToken = '';
      const page: string[] = [];
      while (page.length < pageSize) {
        const next = await keys.next();
        if (next.done) break;
        page.push(next.value);
      }
      const objects = (await Promise.all(page.map(describe))).filter((one) => one !== undefined);
      if (page.length < pageSize) return { objects, isTruncated: false };
      expectedToken = page.at(-1);
      return { objects, isTruncated: true, nextToken: expectedToken };
    });
}
