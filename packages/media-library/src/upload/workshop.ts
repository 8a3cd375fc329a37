import { withDocuments } from '@buzz/media-documents';
import {
  cleanMedia,
  ConversionInterrupted,
  makePoster,
  makePreview,
  UndecodableImage,
  type InTurn,
  type Preview,
  type ReadyMedia,
} from '@buzz/media-transform';
import { sniff, validate, type AcceptedFile, type ByteSource } from '@buzz/media-validation';
import { formatOf } from '@buzz/media-validation/format';
import { crc32 } from 'node:zlib';
import { asStoreError, hasCode } from '../store.ts';
import type { Watch } from './cleanings.ts';
import { cleanDocument, validateDocument, type Rules } from './documents.ts';
import { FairQueue, isLarge, type Standing } from './fair-queue.ts';
import { notMedia, UploadRefused } from './request.ts';

const DEFAULT_BUDGET_BYTES = 512 * 1024 * 1024;
/** A picture that is over the budget is decoded alone, so it may take what is otherwise left as a margin. */
const BUDGETS_WHEN_ALONE = 1.5;

/** sharp works on libuv's threads, and one must stay free for files. */
const DECODES_AT_ONCE = Math.max(2, (Number(process.env['UV_THREADPOOL_SIZE']) || 4) - 1);

/** The formats that another thread knows too. A caller's own are handled on this one. */
const DOCUMENTS = withDocuments().formats.filter(({ kind }) => kind === 'attachment');
/** Roughly what a parsed document takes, for each of its bytes. */
const DOCUMENT_GROWTH = 8;

export interface DecodeMemory {
  /** The estimates for this picture and for the large ones under way, together. */
  neededBytes: number;
  budgetBytes: number;
}

export interface WorkshopOptions {
  /** Where large bodies wait to be judged. It should be on a disk, not in memory. */
  tempFolder: string;
  /** The program that converts video and makes posters, or false for none. Default: `ffmpeg`. */
  ffmpeg?: string | false | undefined;
  /** Lowers ffmpeg's priority by so many steps, as `nice` does. Default: 0. */
  niceness?: number | undefined;
  /** The memory that large pictures share while they are decoded. Default: 512 MiB. */
  decodeBudgetBytes?: number | undefined;
  /** Awaited before a large picture is decoded, so that the process can free what earlier ones left. */
  beforeLargeDecode?: ((memory: DecodeMemory) => unknown) | undefined;
}

/** Whose work it is, and by which rules. */
export interface Order {
  key: string;
  rules: Rules;
  signal: AbortSignal | undefined;
}

/** What a body's first bytes say that it is. */
type Kind = AcceptedFile['kind'];

async function isDocument(body: ByteSource, kind: Kind, rules: Rules): Promise<boolean> {
  if (kind !== 'attachment') return false;
  const format = formatOf(rules.policy, (await sniff(body, rules)).mimeType);
  return format !== undefined && DOCUMENTS.includes(format);
}

function tooLargeToDecode(...bytes: [needed: number, allowed: number]): UploadRefused {
  const [needed, allowed] = bytes.map((count) => Math.round(count / 2 ** 20));
  const message = `Decoding the picture takes about ${needed} MiB of memory, and this server allows ${allowed}.`;
  return new UploadRefused({ code: 'too_many_pixels', message });
}

/** The work on a body that takes time or memory, shared fairly between keys. */
export class Workshop {
  readonly #options: Pick<WorkshopOptions, 'tempFolder' | 'ffmpeg' | 'niceness'>;
  readonly #budgetBytes: number;
  readonly #maxDecodeBytes: number;
  readonly #beforeLargeDecode: WorkshopOptions['beforeLargeDecode'];
  readonly #decodes: FairQueue;
  readonly #conversions = new FairQueue({
    budgetBytes: Infinity,
    atOnce: 3,
    largeAtOnce: 2,
    atOncePerKey: 1,
  });
  readonly #documents = new FairQueue({ budgetBytes: Infinity, atOnce: 2, largeAtOnce: 1 });

  constructor(options: WorkshopOptions) {
    const { tempFolder, ffmpeg, niceness, decodeBudgetBytes = DEFAULT_BUDGET_BYTES } = options;
    this.#options = { tempFolder, ffmpeg, niceness };
    this.#budgetBytes = decodeBudgetBytes;
    this.#maxDecodeBytes = BUDGETS_WHEN_ALONE * decodeBudgetBytes;
    this.#beforeLargeDecode = options.beforeLargeDecode;
    this.#decodes = new FairQueue({
      budgetBytes: decodeBudgetBytes,
      atOnce: DECODES_AT_ONCE,
      largeAtOnce: DECODES_AT_ONCE - 1,
      atOncePerKey: DECODES_AT_ONCE - 1,
    });
  }

  /** Rejects with `UploadRefused`. */
  async validate(body: ByteSource, kind: Kind, order: Order): Promise<AcceptedFile> {
    const { rules, signal } = order;
    const verdict = await (!rules.keepMetadata && (await isDocument(body, kind, rules))
      ? this.#inDocumentsTurn(body, order, () => validateDocument(body, rules, signal))
      : validate(body, { crc32, ...rules }));
    if (!verdict.ok) throw new UploadRefused(verdict.refusals[0]);
    return verdict.file;
  }

  /** May use the original up. Rejects with `UploadRefused`, `StoreError` or the signal's reason. */
  async clean(original: ByteSource, kind: Kind, order: Order & Watch): Promise<ReadyMedia> {
    const { rules, signal, onProgress, beforeConversion } = order;
    const turns = this.#turnsFor(order);
    const inTurn: InTurn = async (job, work) => {
      if (job.kind === 'image' && job.memoryBytes > this.#maxDecodeBytes)
        throw tooLargeToDecode(job.memoryBytes, this.#maxDecodeBytes);
      return turns(job, work);
    };
    const watch = { signal, onProgress, beforeConversion };
    const options = {
      ...rules,
      ...this.#options,
      ...watch,
      inTurn,
      maxMemoryBytes: this.#maxDecodeBytes,
      takesInput: true,
    };
    const cleaning = (await isDocument(original, kind, rules))
      ? this.#inDocumentsTurn(original, order, () => cleanDocument(original, rules, options))
      : cleanMedia(original, options);
    const result = await cleaning.catch((error: unknown) => {
      throw hasCode(error, 'ENOSPC', 'EDQUOT', 'EIO', 'EROFS') ? asStoreError(error) : error;
    });
    if (result.status === 'cleaned') return result;
    throw result.status === 'attachment'
      ? notMedia(result.file)
      : new UploadRefused(result.refusal);
  }

  /** A picture that cannot be decoded is refused. A video that gets no poster is stored without. */
  async preview(bytes: ByteSource, file: AcceptedFile, order: Order): Promise<Preview | undefined> {
    const options = { ...this.#options, signal: order.signal, inTurn: this.#turnsFor(order) };
    try {
      if (file.kind === 'video') return await makePoster(bytes, options);
      if (file.kind !== 'image') return undefined;
      return await makePreview(await bytes.read(0, bytes.size), options);
    } catch (error) {
      if (error instanceof ConversionInterrupted) return undefined;
      if (!(error instanceof UndecodableImage)) throw error;
      throw new UploadRefused({ code: 'undecodable_image', message: error.message });
    }
  }

  standingOfConversion(signal: AbortSignal): Standing {
    return this.#conversions.standingOf(signal);
  }

  #inDocumentsTurn<Result>(
    { size }: ByteSource,
    order: Order,
    work: () => Promise<Result>,
  ): Promise<Result> {
    return this.#documents.run({ ...order, memoryBytes: DOCUMENT_GROWTH * size }, work);
  }

  #turnsFor({ key, signal }: Order): InTurn {
    return ({ kind, memoryBytes }, work) => {
      const job = { key, memoryBytes, signal };
      if (kind === 'video') return this.#conversions.run(job, work);
      return this.#decodes.run(job, async () => {
        const memory = { neededBytes: this.#decodes.largeBytes, budgetBytes: this.#budgetBytes };
        if (isLarge(job)) await this.#beforeLargeDecode?.(memory);
        return work();
      });
    };
  }
}
