import type { PageFunction } from '@buzz/bucket-index';
import { opendir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { onDisk, asFolder, type ListedObject, type ObjectInfo } from '../store.ts';
import { lacksTopFolder, removeEmptyFolders, unlessAbsent } from './files.ts';

interface Walk {
  root: string;
  prefix: string;
  isShallow: boolean;
  after: string | undefined;
}

/** Subfolders are read this many at a time, since there is one for each blob. */
const BATCH = 64;

/**
 * A folder's names in batches, with a slash after each folder. It is read to its end, so that a listing
 * that is given up leaves nothing open, and into buffers, since a million names on the heap take 500 MB.
 */
async function readFolder({ root, prefix }: Walk, folder: string): Promise<Buffer[]> {
  const entries = await unlessAbsent(opendir(join(root, folder), { bufferSize: BATCH }));
  const batches: Buffer[] = [];
  const names: string[] = [];
  const pack = (): number => batches.push(Buffer.from(names.splice(0).join('\0')));
  const start = prefix.slice(folder.length);
  for await (const entry of entries ?? []) {
    if (entry.name.startsWith(start)) names.push(entry.name + (entry.isDirectory() ? '/' : ''));
    if (names.length === BATCH) pack();
  }
  if (names.length > 0) pack();
  // A crash can leave an empty folder, which only a walk comes across.
  if (batches.length === 0 && folder.length > prefix.length)
    await removeEmptyFolders(resolve(root, folder), root);
  return batches;
}

const keysIn = (folder: string, batch: Buffer): string[] =>
  String(batch)
    .split('\0')
    .map((name) => folder + name);

async function* keysBelow(walk: Walk, folder: string, read?: Buffer[]): AsyncGenerator<string> {
  const isEntered = (key: string): boolean => !walk.isShallow && key.endsWith('/');
  for (const batch of read ?? (await readFolder(walk, folder))) {
    const keys = keysIn(folder, batch);
    const subfolders = keys.filter(isEntered);
    const contents = await Promise.all(subfolders.map((subfolder) => readFolder(walk, subfolder)));
    yield* keys.filter((key) => !isEntered(key));
    for (const subfolder of subfolders) yield* keysBelow(walk, subfolder, contents.shift());
  }
}

/** Folders that sort wholly before `after` are not opened. */
async function* keysInOrder(walk: Walk, folder: string, after: string): AsyncGenerator<string> {
  const keys = (await readFolder(walk, folder)).flatMap((batch) => keysIn(folder, batch));
  for (const key of keys.filter((one) => one > after || after.startsWith(one)).sort()) {
    if (key.endsWith('/')) yield* keysInOrder(walk, key, after);
    else if (key > after) yield key;
  }
}

/** One walk serves all pages, so that a listing reads each folder once. */
export function listFolder(
  walk: Walk,
  pageSize: number,
  stat: (key: string) => Promise<ObjectInfo | undefined>,
): PageFunction<ListedObject> {
  const top = walk.prefix.slice(0, walk.prefix.lastIndexOf('/') + 1);
  const keys = walk.after === undefined ? keysBelow(walk, top) : keysInOrder(walk, top, walk.after);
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
      if (lacksTopFolder(walk.root, walk.prefix)) return { objects: [], isTruncated: false };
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
