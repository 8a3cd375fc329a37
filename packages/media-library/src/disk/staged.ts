import type { ByteSource } from '@buzz/media-validation';
import { rm } from 'node:fs/promises';
import type { Staged } from '../store.ts';

/** Content that is already in a synced temporary file, which its first `put` takes. */
export class StagedFile implements Staged {
  readonly size: number;
  readonly read: ByteSource['read'];
  #path: string | undefined;

  constructor(content: ByteSource, path: string) {
    this.size = content.size;
    this.read = (offset, length) => content.read(offset, length);
    this.#path = path;
  }

  take(): string | undefined {
    const path = this.#path;
    this.#path = undefined;
    return path;
  }

  async discard(): Promise<void> {
    const path = this.take();
    if (path) await rm(path, { force: true });
  }
}
