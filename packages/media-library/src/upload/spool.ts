import { ScratchFile } from '@buzz/media-transform';
import type { ByteSource } from '@buzz/media-validation';
import { setImmediate } from 'node:timers/promises';
import { onDisk, type Staged, type Store } from '../store.ts';

/** Most photos fit, and they have to be in memory to be judged anyway. */
const MAX_HELD_BYTES = 8 * 1024 * 1024;
/** Past this, further bodies wait in files, so that any number of slow senders fit in memory. */
const MAX_HELD_BYTES_IN_ALL = 128 * 1024 * 1024;
const BUFFER_BYTES = 512 * 1024;
/** With no disk to wait for, Node would take 2 MiB from each fast sender before it served anyone else. */
const TURN_BYTES = 256 * 1024;

let heldBytesInAll = 0;

/** Holds a body until it is judged: in memory if it is small, and otherwise in a file without a name. */
export class Spool implements ByteSource {
  size = 0;
  readonly #folder: string;
  #heldBytes: number;
  #buffer: Buffer;
  #buffered = 0;
  /** One buffer fills while the other is written. */
  #spare: Buffer | undefined;
  #writing: Promise<void> | undefined;
  #file: ScratchFile | Staged | undefined;

  constructor(folder: string, expectedSize: number | undefined) {
    this.#folder = folder;
    const room = Math.min(MAX_HELD_BYTES, MAX_HELD_BYTES_IN_ALL - heldBytesInAll);
    this.#heldBytes =
      expectedSize && expectedSize <= Math.max(room, BUFFER_BYTES) ? expectedSize : BUFFER_BYTES;
    this.#buffer = Buffer.allocUnsafeSlow(this.#heldBytes);
    heldBytesInAll += this.#heldBytes;
  }

  get isInMemory(): boolean {
    return !this.#file;
  }

  async append(chunk: Uint8Array): Promise<void> {
    for (let at = 0; at < chunk.length;) {
      if (this.#buffered === this.#buffer.length) await this.#startWriting();
      const part = chunk.subarray(at, at + this.#buffer.length - this.#buffered);
      this.#buffer.set(part, this.#buffered);
      this.#buffered += part.length;
      at += part.length;
    }
    const endsTurn = (this.size % TURN_BYTES) + chunk.length >= TURN_BYTES;
    this.size += chunk.length;
    if (endsTurn && !this.#file) await setImmediate();
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const file = this.#file;
    if (!file) return this.#buffer.subarray(0, this.size).subarray(offset, offset + length);
    await this.#flush();
    return onDisk(() => file.read(offset, length));
  }

  /** The whole body. Where that is a file, ffmpeg or the store can take it without a copy. */
  async whole(): Promise<ByteSource> {
    if (this.#file) await this.#flush();
    return this.#file ?? this;
  }

  /** Hands the body so far, and what is still to come, to a store that can take it without a key. */
  async stageIn(store: Store): Promise<void> {
    await this.#flush();
    const [nameless, staged] = [this.#file, await store.stage?.(this)];
    if (!staged) return;
    this.#file = staged;
    await nameless?.close();
  }

  async close(): Promise<void> {
    heldBytesInAll -= this.#heldBytes;
    this.#heldBytes = 0;
    await this.#writing?.catch(() => undefined);
    await this.#file?.close();
  }

  async #flush(): Promise<void> {
    if (this.#buffered > 0) await this.#startWriting();
    await this.#writing;
  }

  async #startWriting(): Promise<void> {
    await this.#writing;
    const file = (this.#file ??= await onDisk(() => ScratchFile.create(this.#folder)));
    const filled = this.#buffer.subarray(0, this.#buffered);
    [this.#buffer, this.#spare] = [
      this.#spare ?? Buffer.allocUnsafeSlow(BUFFER_BYTES),
      this.#buffer,
    ];
    this.#buffered = 0;
    this.#writing = onDisk(() => file.append(filled));
    // Its failure is thrown by whichever call waits for it next.
    this.#writing.catch(() => undefined);
  }
}
