import type { PageFunction } from '@buzz/bucket-index';
import { statSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { asFolder, hasCode, onDisk, type ListedObject, type ListOptions } from '../store.ts';
import { stat } from './descriptors.ts';
import { lacksTopFolder, removeEmptyFolders, unlessAbsent } from './files.ts';
import { isSmall, namesIn, readWhole, readWholeNow, sortedNamesIn } from './folders.ts';
import { callForEach } from './many-calls.ts';

interface Walk extends ListOptions {
  root: string;
  prefix: string;
}

/** In batches, since a step of a generator costs more than a key. */
type Keys = AsyncGenerator<string[], void>;

const BATCH = 64;

const isFolder = (key: string): boolean => key.endsWith('/');

async function* keysBelow(walk: Walk, folder: string): Keys {
  const start = walk.prefix.slice(folder.length);
  let isEmpty = true;
  for await (const names of namesIn(`${walk.root}/${folder}`)) {
    isEmpty &&= names.length === 0;
    const keys = names.filter((name) => name.startsWith(start)).map((name) => folder + name);
    yield* walk.isShallow ? [keys] : withFoldersEntered(walk, keys);
  }
  if (isEmpty && folder.length > walk.prefix.length) await removeLeftover(walk, folder);
}

/** A crash can leave an empty folder, which only a walk comes across. */
const removeLeftover = ({ root }: Walk, folder: string): Promise<void> =>
  removeEmptyFolders(resolve(root, folder), root);

/** Small folders are read many at a time, since there is one for each blob. */
async function* withFoldersEntered(walk: Walk, keys: readonly string[]): Keys {
  yield keys.filter((key) => !isFolder(key));
  const folders = keys.filter(isFolder);
  for (const folder of folders) if (!isSmall(folder)) yield* keysBelow(walk, folder);

  const small = folders.filter(isSmall);
  for (let at = 0; at < small.length; at += BATCH) {
    const batch = small.slice(at, at + BATCH);
    const paths = batch.map((folder) => `${walk.root}/${folder}`);
    const contents = await callForEach(paths, readWholeNow, readWhole);
    const inside: string[] = [];
    for (const [index, folder] of batch.entries()) {
      const names = contents[index] ?? [];
      if (names.length === 0) await removeLeftover(walk, folder);
      for (const name of names) inside.push(folder + name);
    }
    yield* withFoldersEntered(walk, inside);
  }
}

function indexOfFirst(sorted: readonly string[], isReached: (name: string) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isReached(sorted[middle] ?? '')) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Folders that sort wholly before `after` are not opened. */
async function* keysInOrder(walk: Walk, folder: string, after: string): Keys {
  const names = await sortedNamesIn(`${walk.root}/${folder}`);
  const start = walk.prefix.slice(folder.length);
  const isReached = (name: string): boolean =>
    name >= start && (folder + name > after || (isFolder(name) && after.startsWith(folder + name)));
  const keys: string[] = [];
  for (let at = indexOfFirst(names, isReached); names[at]?.startsWith(start); at += 1) {
    const key = folder + names[at];
    if (isFolder(key) || keys.length === BATCH) yield keys.splice(0);
    if (isFolder(key)) yield* keysInOrder(walk, key, after);
    else keys.push(key);
  }
  yield keys;
}

function statNow(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'ENOTDIR')) return undefined;
    throw error;
  }
}

async function describeAll({ root, isBare }: Walk, keys: string[]): Promise<ListedObject[]> {
  if (isBare) return keys.map(asFolder);
  const objects: ListedObject[] = [];
  for (let at = 0; at < keys.length; at += BATCH) {
    const batch = keys.slice(at, at + BATCH);
    const paths = batch.map((key) => `${root}/${key}`);
    const found = await callForEach(paths, statNow, (path) => unlessAbsent(stat(path)));
    for (const [index, key] of batch.entries()) {
      const stats = found[index];
      if (isFolder(key)) objects.push(asFolder(key));
      else if (stats?.isFile()) objects.push({ key, size: stats.size, modifiedAt: stats.mtime });
    }
  }
  return objects;
}

/** A large folder stays open between pages, and nobody says when they have given a listing up. */
const givenUp = new FinalizationRegistry<Keys>((keys) => void keys.return().catch(() => undefined));

/** One walk serves all pages, so that a listing reads each folder once. */
export function listFolder(walk: Walk, pageSize: number): PageFunction<ListedObject> {
  const top = walk.prefix.slice(0, walk.prefix.lastIndexOf('/') + 1);
  const keys = walk.after === undefined ? keysBelow(walk, top) : keysInOrder(walk, top, walk.after);
  const ahead: string[] = [];
  let expectedToken: string | undefined;

  return (token) =>
    onDisk(async () => {
      if (token !== expectedToken)
        throw new RangeError('Pages must be asked for in order, once each.');
      // No token matches until this page is whole, so a failed walk cannot pass for a finished one.
      expectedToken = '';
      if (token === undefined && lacksTopFolder(walk.root, walk.prefix))
        return { objects: [], isTruncated: false };
      while (ahead.length < pageSize) {
        const next = await keys.next();
        if (next.done) break;
        for (const key of next.value) ahead.push(key);
      }
      const page = ahead.splice(0, pageSize);
      if (page.length === pageSize && token === undefined) givenUp.register(ahead, keys);
      const objects = await describeAll(walk, walk.isWanted ? page.filter(walk.isWanted) : page);
      if (page.length < pageSize) return { objects, isTruncated: false };
      expectedToken = page.at(-1);
      return { objects, isTruncated: true, nextToken: expectedToken };
    });
}
