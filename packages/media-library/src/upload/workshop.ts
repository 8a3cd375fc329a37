import {
  cleanMedia,
  makePreview,
  UndecodableImage,
  type InTurn,
  type Preview,
  type ReadyMedia,
} from '@buzz/media-transform';
import { validate } from '@buzz/media-validation';
import type { AcceptedFile, ByteSource, ValidationOptions } from '@buzz/media-validation';
import { crc32 } from 'node:zlib';
import { asStoreError, hasCode } from '../file-errors.ts';
import { FairQueue } from './fair-queue.ts';
import { notMedia, UploadRefused } from './request.ts';

const DEFAULT_BUDGET_BYTES = 512 * 1024 * 1024;

/** sharp works on libuv's threads, and one must stay free for files. */
const DECODES_AT_ONCE = Math.max(2, (Number(process.env['UV_THREADPOOL_SIZE']) || 4) - 1);

export interface WorkshopOptions {
  /** Where large bodies wait to be judged. It should be on a disk, not in memory. */
  tempFolder: string;
  /** The program that converts video and makes posters, or false for none. Default: `ffmpeg`. */
  ffmpeg?: string | false | undefined;
  /** The most memory that large pictures take while they are decoded. Default: 512 MiB. */
  decodeBudgetBytes?: number | undefined;
}

/** Whose work it is, and by which rules. */
export interface Order {
  key: string;
  rules: ValidationOptions;
  signal: AbortSignal | undefined;
}

/** The work on a body that takes time or memory, shared fairly between keys. */
export class Workshop {
  readonly #options: WorkshopOptions;
  readonly #decodes: FairQueue;
  readonly #conversions = new FairQueue({ budgetBytes: Infinity, atOnce: 2, largeAtOnce: 2 });

  constructor({ tempFolder, ffmpeg, decodeBudgetBytes = DEFAULT_BUDGET_BYTES }: WorkshopOptions) {
    this.#options = { tempFolder, ffmpeg };
    this.#decodes = new FairQueue({
      budgetBytes: decodeBudgetBytes,
      atOnce: DECODES_AT_ONCE,
      largeAtOnce: DECODES_AT_ONCE - 1,
    });
  }

  /** Rejects with `UploadRefused`. */
  async validate(body: ByteSource, { rules }: Order): Promise<AcceptedFile> {
    const verdict = await validate(body, { crc32, ...rules });
    if (!verdict.ok) throw new UploadRefused(verdict.refusals[0]);
    return verdict.file;
  }

  /** May use the original up. Rejects with `UploadRefused`, `StoreError` or the signal's reason. */
  async clean(original: ByteSource, order: Order): Promise<ReadyMedia> {
    const { key: owner, rules, signal } = order;
    const inTurn = this.#turnsFor(order);
    const options = { ...rules, ...this.#options, owner, signal, inTurn, takesInput: true };
    const result = await cleanMedia(original, options).catch((error: unknown) => {
      throw hasCode(error, 'ENOSPC', 'EDQUOT', 'EIO', 'EROFS') ? asStoreError(error) : error;
    });
    if (result.status === 'cleaned') return result;
    throw result.status === 'attachment'
      ? notMedia(result.file)
      : new UploadRefused(result.refusal);
  }

  /** A picture that cannot be decoded is refused. */
  async preview(bytes: ByteSource, file: AcceptedFile, order: Order): Promise<Preview | undefined> {
    if (file.kind !== 'image') return undefined;
    try {
      return await makePreview(await bytes.read(0, bytes.size), { inTurn: this.#turnsFor(order) });
    } catch (error) {
      if (!(error instanceof UndecodableImage)) throw error;
      throw new UploadRefused({ code: 'undecodable_image', message: error.message });
    }
  }

  #turnsFor({ key, signal }: Order): InTurn {
    return ({ kind, memoryBytes }, work) =>
      (kind === 'image' ? this.#decodes : this.#conversions).run(
        { key, memoryBytes, signal },
        work,
      );
  }
}
