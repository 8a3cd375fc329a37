import { finished, Readable } from 'node:stream';
import { StoreError } from '../store.ts';
import { silence } from './deadlines.ts';

/**
 * An object's bytes at the reader's pace. Stores hang up on a reader that pauses, MinIO after 30 s,
 * so a body that breaks off after some progress is asked for again from there.
 */
export class Download extends Readable {
  readonly #reopen: (bytesDelivered: number) => Promise<Readable>;
  readonly #timeoutMs: number;
  #body: Readable;
  #bytesDelivered = 0;
  #silenceTimer: NodeJS.Timeout | undefined;

  constructor(
    body: Readable,
    reopen: (bytesDelivered: number) => Promise<Readable>,
    timeoutMs: number,
  ) {
    super();
    this.#reopen = reopen;
    this.#timeoutMs = timeoutMs;
    this.#body = this.#follow(body.pause());
  }

  override _read(): void {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => this.destroy(silence(this.#timeoutMs)), this.#timeoutMs);
    this.#body.resume();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearTimeout(this.#silenceTimer);
    this.#body.destroy();
    done(error);
  }

  #follow(body: Readable): Readable {
    const deliveredBefore = this.#bytesDelivered;
    body.on('data', (chunk: Uint8Array) => {
      clearTimeout(this.#silenceTimer);
      this.#bytesDelivered += chunk.length;
      if (!this.push(chunk)) body.pause();
    });
    finished(body, (error) => {
      if (this.destroyed) return;
      if (!error) {
        clearTimeout(this.#silenceTimer);
        this.push(null);
      } else if (this.#bytesDelivered > deliveredBefore) void this.#continueElsewhere();
      else this.destroy(error);
    });
    return body;
  }

  async #continueElsewhere(): Promise<void> {
    try {
      this.#body = this.#follow(await this.#reopen(this.#bytesDelivered));
      if (this.destroyed) this.#body.destroy();
    } catch (error) {
      this.destroy(new StoreError(error));
    }
  }
}
