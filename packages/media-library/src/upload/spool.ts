import type { ByteSource } from '@buzz/media-validation';
import { unlink, type FileHandle } from 'node:fs/promises';
import { onDisk } from '../file-errors.ts';
import { createTempFile } from '../temp-files.ts';

const BUFFER_BYTES = 512 * 1024;

/**
 * Holds a body until it is judged: in memory while it is small, and then in a file without a name.
 * It may be an uncleaned original, and the system frees such a file however the process ends.
 */
export class Spool implements ByteSource {
  size = 0;
  readonly #folder: string;
  readonly #buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #buffered = 0;
  #file: FileHandle | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async append(chunk: Uint8Array): Promise<void> {
    for (let at = 0; at < chunk.length;) {
      if (this.#buffered === BUFFER_BYTES) await this.#flush();
      const part = chunk.subarray(at, at + BUFFER_BYTES - this.#buffered);
      this.#buffer.set(part, this.#buffered);
      this.#buffered += part.length;
      at += part.length;
    }
    this.size += chunk.length;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const file = this.#file;
    if (!file) return this.#buffer.subarray(0, this.size).subarray(offset, offset + length);
    if (this.#buffered > 0) await this.#flush();

    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - offset)));
    return onDisk(async () => {
      const { bytesRead } = await file.read(bytes, 0, bytes.length, offset);
      if (bytesRead < bytes.length)
        throw new Error('The temporary file is shorter than what was written.');
      return bytes;
    });
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }

  #flush(): Promise<void> {
    return onDisk(async () => {
      if (!this.#file) {
        const { path, file } = await createTempFile(this.#folder);
        this.#file = file;
        await unlink(path);
      }
      await this.#file.appendFile(this.#buffer.subarray(0, this.#buffered));
      this.#buffered = 0;
    });
  }
}
