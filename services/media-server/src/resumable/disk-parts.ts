import { ScratchFile } from '@buzz/media-transform';
import { FileStore } from '@tus/file-store';
import type { Upload } from '@tus/server';
import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const PIECE_BYTES = 1024 * 1024;

/** A file can only be cut at its end, so one whose pieces are in reverse order can be used up from its start. */
async function moveReversed(
  path: string,
  size: number,
  reversed: ScratchFile,
  signal: AbortSignal,
): Promise<void> {
  const file = await open(path, 'r+');
  try {
    for (let end = size; end > 0;) {
      signal.throwIfAborted();
      const start = PIECE_BYTES * Math.floor((end - 1) / PIECE_BYTES);
      const { buffer, bytesRead } = await file.read(
        Buffer.alloc(end - start),
        0,
        end - start,
        start,
      );
      if (bytesRead < buffer.length) throw new Error('The upload is shorter than it was.');
      await file.truncate(start);
      await reversed.append(buffer);
      end = start;
    }
  } finally {
    await file.close();
  }
}

async function* usedUp(reversed: ScratchFile): AsyncGenerator<Uint8Array> {
  for (let end = reversed.size; end > 0; end -= PIECE_BYTES) {
    const start = Math.max(0, end - PIECE_BYTES);
    const piece = await reversed.read(start, end - start);
    await reversed.freeFrom(start);
    yield piece;
  }
}

export class DiskParts extends FileStore {
  readonly #tempFolder: string;
  /** For each upload that is being taken, the end of that. It never rejects. */
  readonly #takings = new Map<string, Promise<unknown>>();

  constructor(dataFolder: string) {
    super({ directory: join(dataFolder, 'objects') });
    this.#tempFolder = join(dataFolder, 'tmp');
  }

  /** tus asks this before it gives an offset or writes at one, and neither may happen during a move. */
  override async getUpload(id: string): Promise<Upload> {
    await this.#takings.get(id);
    return super.getUpload(id);
  }

  /** The stock one hides why a write failed, and a full disk has its own answer. */
  override async write(bytes: Readable, id: string, offset: number): Promise<number> {
    const file = createWriteStream(join(this.directory, id), { flags: 'r+', start: offset });
    await pipeline(bytes, file);
    return offset + file.bytesWritten;
  }

  /**
   * Where the disk has no room for a copy, gives the bytes and frees them as they are read. What is left
   * is at any time the start of the upload, so after a failure its sender goes on from there.
   */
  takeIfShortOfRoom(id: string, size: number, signal: AbortSignal): Promise<Readable | undefined> {
    const taking = Promise.resolve(this.#takings.get(id)).then(() => this.#take(id, size, signal));
    const ended: Promise<unknown> = taking
      .catch(() => undefined)
      .then(() => this.#takings.get(id) === ended && this.#takings.delete(id));
    this.#takings.set(id, ended);
    return taking;
  }

  async #take(id: string, size: number, signal: AbortSignal): Promise<Readable | undefined> {
    if (await ScratchFile.fitsIn(this.#tempFolder, size)) return undefined;
    const reversed = await ScratchFile.create(this.#tempFolder);
    try {
      await moveReversed(join(this.directory, id), size, reversed, signal);
    } catch (error) {
      await reversed.close();
      throw error;
    }
    const close = (): void => void reversed.close().catch(() => undefined);
    return Readable.from(usedUp(reversed), { objectMode: false }).once('close', close);
  }
}
