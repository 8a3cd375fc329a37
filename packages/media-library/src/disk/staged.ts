import type { ByteSource } from '@buzz/media-validation';
import { closeSync, fstatSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { allWrites } from '../objects.ts';
import type { Spent, Staged } from '../store.ts';
import { newTempPath } from '../temp-files.ts';
import { close, create, readAt, rename, sync, writeAt } from './descriptors.ts';
import { inFolder } from './files.ts';

const PIECE_BYTES = 512 * 1024;
const DRAINED_BYTES = 2 * 1024 * 1024;
/** Syncing overlaps with writing, so that the last sync of a video has little left to do. */
const SYNC_EVERY_BYTES = 32 * 1024 * 1024;

/** A temporary file on its way to a key. It stays readable until it is closed, whatever becomes of its name. */
export class StagedFile implements Staged {
  size = 0;
  #descriptor: number | undefined;
  #path: string | undefined;
  #syncedSize: number | undefined;
  /** One chain, since the system reports a lost write to only one sync. */
  #syncing = Promise.resolve();

  private constructor(descriptor: number, path: string) {
    this.#descriptor = descriptor;
    this.#path = path;
  }

  static async of(content: ByteSource | Spent, folder: string): Promise<StagedFile> {
    const path = newTempPath(folder);
    const file = new StagedFile(await create(path, 'wx+'), path);
    try {
      await ('shrinkTo' in content ? file.#drain(content) : file.#copy(content));
    } catch (error) {
      await file.close();
      throw error;
    }
    file.#startSync();
    return file;
  }

  static async write(content: ByteSource, folder: string, target: string): Promise<void> {
    const file = await StagedFile.of(content, folder);
    await file.moveTo(target).finally(() => file.close());
  }

  waitsIn(folder: string): boolean {
    return this.#path !== undefined && dirname(this.#path) === folder;
  }

  async append(bytes: Uint8Array): Promise<void> {
    await writeAt(this.#open(), this.size, bytes);
    this.size += bytes.length;
    if (this.size - (this.#syncedSize ?? 0) >= SYNC_EVERY_BYTES) this.#startSync();
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    return readAt(this.#open(), offset, Math.max(0, Math.min(length, this.size - offset)));
  }

  /** Its bytes are durable before it has the name. The name is not durable yet. */
  async moveTo(target: string): Promise<void> {
    const path = this.#path;
    if (path === undefined) throw new Error('The staged file has been moved or closed.');
    this.#startSync();
    await this.#syncing;
    try {
      await inFolder(dirname(target), () => rename(path, target));
    } catch (error) {
      if (fstatSync(this.#open()).nlink > 0) throw error;
      // A process in another container cannot see that this one runs, and took the file for a leftover.
      await StagedFile.write(this, dirname(path), target);
    }
    this.#path = undefined;
  }

  async close(): Promise<void> {
    const [descriptor, path] = [this.#descriptor, this.#path];
    if (descriptor === undefined) return;
    this.#descriptor = this.#path = undefined;
    // The descriptor's number may not be freed while a call still uses it.
    await this.#syncing.catch(() => undefined);
    if (path !== undefined) await close(descriptor).finally(() => rm(path, { force: true }));
    // If another upload has replaced the file, closing frees it, which for a video takes a while.
    else if (this.size > PIECE_BYTES) await close(descriptor);
    else closeSync(descriptor);
  }

  /** Each piece is written while the next is read. */
  async #copy(source: ByteSource): Promise<void> {
    let piece = await source.read(0, PIECE_BYTES);
    if (piece.length === source.size) return this.append(piece);
    for (let end = PIECE_BYTES; piece.length > 0; end += PIECE_BYTES) {
      const readNext = async (): Promise<void> =>
        void (piece = await source.read(end, PIECE_BYTES));
      await allWrites([this.append(piece), readNext()]);
    }
  }

  /** Copies from the end and cuts the source as it goes, so that the two never need the room twice. */
  async #drain(source: Spent): Promise<void> {
    const { size } = source;
    for (let end = size; end > 0; end -= DRAINED_BYTES) {
      const start = Math.max(0, end - DRAINED_BYTES);
      await writeAt(this.#open(), start, await source.read(start, end - start));
      await source.shrinkTo(start);
    }
    this.size = size;
  }

  #startSync(): void {
    if (this.#syncedSize === this.size) return;
    this.#syncedSize = this.size;
    const descriptor = this.#open();
    this.#syncing = this.#syncing.then(() => sync(descriptor));
    // Its failure is thrown by `moveTo`.
    this.#syncing.catch(() => undefined);
  }

  /** A closed descriptor's number may be another file's by now. */
  #open(): number {
    if (this.#descriptor === undefined) throw new Error('The staged file is closed.');
    return this.#descriptor;
  }
}
