import type { PageFunction } from '@buzz/bucket-index';
import type { ByteSource } from '@buzz/media-validation';
import { mkdir, open, rename, rm, stat, unlink, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { onDisk } from '../file-errors.ts';
import { piecesOf } from '../pieces.ts';
import {
  DEFAULT_PAGE_SIZE,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type ObjectInfo,
  type Store,
} from '../store.ts';
import { createTempFile, prepareTempFolder, PRIVATE_FOLDER } from '../temp-files.ts';
import { inFolder, removeEmptyFolders, syncFoldersAbove, unlessAbsent } from './files.ts';
import { listFolder } from './listing.ts';

/** Keeps each key as that path under `objects/`, so that copying the folder to a bucket migrates it. */
export class DiskStore implements Store {
  readonly #objects: string;
  readonly #temp: string;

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
      const { path, file } = await createTempFile(this.#temp);
      try {
        await writeFile(file, content instanceof Uint8Array ? content : piecesOf(content));
        await file.sync();
        await inFolder(dirname(target), () => rename(path, target));
      } catch (error) {
        await rm(path, { force: true });
        throw error;
      } finally {
        await file.close();
      }
      await syncFoldersAbove(target, this.#objects);
    });
  }

  get(key: string, range?: ByteRange): Promise<Readable | undefined> {
    return onDisk(async () =>
      (await unlessAbsent(open(this.#pathOf(key))))?.createReadStream(range),
    );
  }

  stat(key: string): Promise<ObjectInfo | undefined> {
    return onDisk(async () => {
      const stats = await unlessAbsent(stat(this.#pathOf(key)));
      return stats?.isFile() ? { size: stats.size, modifiedAt: stats.mtime } : undefined;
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
    { isShallow = false }: ListOptions = {},
  ): PageFunction<ListedObject> {
    return listFolder({ root: this.#objects, prefix, isShallow }, pageSize, (key) =>
      this.stat(key),
    );
  }

  /** No reader can see half of nothing, so it needs no rename, and its syncs can run together. */
  async #putEmpty(target: string): Promise<void> {
    const file = await inFolder(dirname(target), () => open(target, 'w', 0o600));
    await Promise.all([
      file.sync().finally(() => file.close()),
      syncFoldersAbove(target, this.#objects),
    ]);
  }

  #pathOf(key: string): string {
    if (key.split(/[/\\]/).some((part) => part === '' || part === '.' || part === '..')) {
      throw new RangeError(`${JSON.stringify(key)} is not a path inside the store.`);
    }
    return join(this.#objects, key);
  }
}
