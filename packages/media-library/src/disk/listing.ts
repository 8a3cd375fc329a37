import type { PageFunction } from '@buzz/bucket-index';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { onDisk } from '../file-errors.ts';
import type { ListedObject, ObjectInfo } from '../store.ts';
import { unlessAbsent } from './files.ts';

async function* keysBelow(root: string, folder: string, prefix: string): AsyncGenerator<string> {
  const entries = await unlessAbsent(readdir(join(root, folder), { withFileTypes: true }));
  for (const entry of entries ?? []) {
    const key = folder + entry.name;
    if (!key.startsWith(prefix)) continue;
    if (entry.isDirectory()) yield* keysBelow(root, `${key}/`, prefix);
    else yield key;
  }
}

/** One walk serves all pages, so that a listing reads each folder once. */
export function listFolder(
  root: string,
  prefix: string,
  pageSize: number,
  stat: (key: string) => Promise<ObjectInfo | undefined>,
): PageFunction<ListedObject> {
  const keys = keysBelow(root, prefix.slice(0, prefix.lastIndexOf('/') + 1), prefix);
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
      const found = await Promise.all(page.map(async (key) => ({ key, info: await stat(key) })));
      const objects = found.flatMap(({ key, info }) => (info ? [{ key, ...info }] : []));
      if (page.length < pageSize) return { objects, isTruncated: false };
      expectedToken = page.at(-1);
      return { objects, isTruncated: true, nextToken: expectedToken };
    });
}
