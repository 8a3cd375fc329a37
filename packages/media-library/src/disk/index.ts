import type { PageFunction } from '@buzz/bucket-index';
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { createReadStream } from 'node:fs';
import { mkdir, unlink } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { allWrites } from '../objects.ts';
import {
  onDisk,
  DEFAULT_PAGE_SIZE,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type ObjectInfo,
  type Spent,
  type Staged,
  type Store,
} from '../store.ts';
import { prepareTempFolder, PRIVATE_FOLDER } from '../temp-files.ts';
import { create, openToRead, stat, syncAndClose } from './descriptors.ts';
import { inFolder, lacksTopFolder, removeEmptyFolders, unlessAbsent } from './files.ts';
import { isOftenUsed, syncFoldersAbove, syncNewName } from './folder-sync.ts';
import { listFolder } from './listing.ts';
import { StagedFile } from './staged.ts';

/** Each read is a trip to the thread pool, and each slow reader holds two. */
const READ_BYTES = 256 * 1024;
/** So among many readers, most of whom have paused, each gets smaller reads. */
const MANY_READERS = 64;
const CROWDED_READ_BYTES = 64 * 1024;

const EMPTY_OR_DOTTED_PART = /(?:^|[/\\])\.{0,2}(?:$|[/\\])/;

async function describe(path: string): Promise<ObjectInfo | undefined> {
  const stats = await unlessAbsent(stat(path));
  return stats?.isFile() ? { size: stats.size, modifiedAt: stats.mtime } : undefined;
}

/** Keeps each key as that path under `objects/`, so that copying the folder to a bucket migrates it. */
export class DiskStore implements Store {
  readonly listsInOrder = true;
  readonly #objects: string;
  readonly #temp: string;
  #readers = 0;

  private constructor(folder: string) {
    this.#objects = resolve(folder, 'objects');
    this.#temp = resolve(folder, 'tmp');
  }

  /** Creates the folder if it is absent, and removes the unfinished writes of a crash. */
  static open(folder: string): Promise<DiskStore> {
    return onDisk(async () => {
      const store = new DiskStore(folder);
      const firstCreated = await mkdir(store.#objects, PRIVATE_FOLDER);
      if (firstCreated) await syncFoldersAbove(store.#objects, dirname(firstCreated));
      await prepareTempFolder(store.#temp);
      return store;
    });
  }

  put(key: string, content: Uint8Array | ByteSource): Promise<void> {
    return onDisk(async () => {
      const target = this.#pathOf(key);
      if (content instanceof Uint8Array && content.length === 0) return this.#putEmpty(target);
      if (content instanceof StagedFile && content.waitsIn(this.#temp)) {
        await content.moveTo(target);
      } else {
        await StagedFile.write(toByteSource(content), this.#temp, target);
      }
      await syncNewName(target, this.#objects);
    });
  }

  stage(content: ByteSource | Spent): Promise<Staged> {
    return onDisk(() => StagedFile.of(content, this.#temp));
  }

  secure(key: string): Promise<void> {
    return onDisk(() => syncNewName(this.#pathOf(key), this.#objects));
  }

  get(key: string, range?: ByteRange): Promise<Readable | undefined> {
    return onDisk(async () => {
      const path = this.#pathOf(key);
      const fd = await unlessAbsent(openToRead(path));
      if (fd === undefined) return undefined;
      const highWaterMark = (this.#readers += 1) > MANY_READERS ? CROWDED_READ_BYTES : READ_BYTES;
      const stream = createReadStream(path, { ...range, fd, highWaterMark });
      return stream.once('close', () => (this.#readers -= 1));
    });
  }

  stat(key: string): Promise<ObjectInfo | undefined> {
    return onDisk(async () => {
      const path = this.#pathOf(key);
      return lacksTopFolder(this.#objects, key) ? undefined : describe(path);
    });
  }

  delete(key: string): Promise<void> {
    return onDisk(async () => {
      const path = this.#pathOf(key);
      // Synced even if it is absent: whoever removed it may not have come that far.
      await unlessAbsent(unlink(path));
      await syncFoldersAbove(path, this.#objects);
      await removeEmptyFolders(dirname(path), this.#objects);
    });
  }

  list(
    prefix: string,
    pageSize: number = DEFAULT_PAGE_SIZE,
    options: ListOptions = {},
  ): PageFunction<ListedObject> {
    // Throws unless keys with this prefix lie inside the store.
    this.#pathOf(`${prefix}_`);
    return listFolder({ root: this.#objects, prefix, ...options }, pageSize);
  }

  /** No reader can see half of nothing, so it needs no rename, and its syncs can run together. */
  async #putEmpty(target: string): Promise<void> {
    const folder = dirname(target);
    const descriptor = await inFolder(folder, () => create(target, 'w'), !isOftenUsed(folder));
    await allWrites([syncAndClose(descriptor), syncNewName(target, this.#objects)]);
  }

  #pathOf(key: string): string {
    if (EMPTY_OR_DOTTED_PART.test(key)) {
      throw new RangeError(`${JSON.stringify(key)} is not a path inside the store.`);
    }
    return `${this.#objects}/${key}`;
  }
}
