import { ScratchFile } from '@buzz/media-transform';
import type { ByteSource } from '@buzz/media-validation';
import { onDisk } from '../file-errors.ts';

const BUFFER_BYTES = 512 * 1024;

/** Holds a body until it is judged: in memory while it is small, and then in a file without a name. */
export class Spool implements ByteSource {
  size = 0;
  readonly #folder: string;
  readonly #buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #buffered = 0;
  #file: ScratchFile | undefined;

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
    return onDisk(() => file.read(offset, length));
  }

  /** The whole body. Where that is a file, ffmpeg can be given it without a copy. */
  async whole(): Promise<ByteSource> {
    if (this.#file) await this.#flush();
    return this.#file ?? this;
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }

  #flush(): Promise<void> {
    return onDisk(async () => {
      this.#file ??= await ScratchFile.create(this.#folder);
      await this.#file.append(this.#buffer.subarray(0, this.#buffered));
      this.#buffered = 0;
    });
  }
}
