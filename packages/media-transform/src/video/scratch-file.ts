import type { ByteSource } from '@buzz/media-validation';
import { randomUUID } from 'node:crypto';
import { open, statfs, unlink, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';

const COPY_BYTES = 1024 * 1024;
/** For the small files that go with a large one, and for what others write meanwhile. */
const SPARE_BYTES = 8 * 1024 * 1024;

/**
 * A private file without a name. It may hold an uncleaned original, and the system frees such a file
 * however the process ends. Failures are the system's own errors.
 */
export class ScratchFile implements ByteSource {
  size = 0;
  /** Where the reads since this was last set have ended, at the most. */
  furthestRead = 0;
  readonly #file: FileHandle;

  private constructor(file: FileHandle) {
    this.#file = file;
  }

  static async create(folder: string): Promise<ScratchFile> {
    const path = join(folder, `buzz-${process.pid}-${randomUUID()}.tmp`);
    const file = await open(path, 'wx+', 0o600);
    await unlink(path);
    return new ScratchFile(file);
  }

  /** Whether the folder's disk has room for a file of this size. */
  static async fitsIn(folder: string, size: number): Promise<boolean> {
    const { bavail, bsize } = await statfs(folder);
    return bavail * bsize >= size + SPARE_BYTES;
  }

  /** For a child process. */
  get descriptor(): number {
    return this.#file.fd;
  }

  async append(bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length;) {
      const { bytesWritten } = await this.#file.write(bytes, done, bytes.length - done, this.size);
      done += bytesWritten;
      this.size += bytesWritten;
    }
  }

  async appendAll(source: ByteSource, signal?: AbortSignal): Promise<void> {
    for (let offset = 0; offset < source.size; offset += COPY_BYTES) {
      signal?.throwIfAborted();
      await this.append(await source.read(offset, COPY_BYTES));
    }
  }

  /** Takes in what a child process wrote. */
  async refreshSize(): Promise<void> {
    this.size = (await this.#file.stat()).size;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - offset)));
    if (bytes.length === 0) return bytes;
    this.furthestRead = Math.max(this.furthestRead, offset + bytes.length);
    const { bytesRead } = await this.#file.read(bytes, 0, bytes.length, offset);
    if (bytesRead < bytes.length)
      throw new Error('The temporary file is shorter than what was written.');
    return bytes;
  }

  /** Gives up the room from this offset on. `size` stays, so a read there fails, and never comes short. */
  freeFrom(offset: number): Promise<void> {
    return this.#file.truncate(offset);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

interface ScratchFiles {
  create: () => Promise<ScratchFile>;
  /** The source itself, if it is a scratch file already. */
  copyOf: (source: ByteSource) => Promise<ScratchFile>;
  /** Lets a file outlast the work, and gives the function that frees it. */
  keep: (file: ScratchFile) => () => Promise<void>;
}

/** Frees the files that `work` made, however it ends. */
export async function withScratchFiles<Result>(
  { tempFolder, signal }: { tempFolder: string; signal?: AbortSignal | undefined },
  work: (files: ScratchFiles) => Promise<Result>,
): Promise<Result> {
  const unneeded = new Set<ScratchFile>();
  async function create(): Promise<ScratchFile> {
    const file = await ScratchFile.create(tempFolder);
    unneeded.add(file);
    return file;
  }
  async function copyOf(source: ByteSource): Promise<ScratchFile> {
    if (source instanceof ScratchFile) return source;
    const copy = await create();
    await copy.appendAll(source, signal);
    return copy;
  }
  function keep(file: ScratchFile): () => Promise<void> {
    unneeded.delete(file);
    return () => file.close();
  }
  try {
    return await work({ create, copyOf, keep });
  } finally {
    await Promise.all([...unneeded].map((file) => file.close()));
  }
}
