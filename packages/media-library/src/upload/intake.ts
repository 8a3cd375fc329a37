import type { ReadyMedia } from '@buzz/media-transform';
import { screen, type Policy, type ValidationOptions } from '@buzz/media-validation';
import type { Finder } from '../finder.ts';
import { nameAfterCleaning, tidyFileName } from '../owners/names.ts';
import type { Quota } from '../owners/quota.ts';
import { sha256Of } from '../pieces.ts';
import type { Store } from '../store.ts';
import { Cleaning, CutOffConversions, type KeepingOptions } from './cleanings.ts';
import { Content, type Accepted } from './content.ts';
import { FairQueue } from './fair-queue.ts';
import { publish, type Upload, type UploadResult } from './publish.ts';
import { receive, type Received } from './receive.ts';
import { notMedia, type CleaningRequest, type UploadRequest } from './request.ts';
import { isSureToPass, refuseOwnKey, screenOriginal } from './screening.ts';
import { spareRoom } from './sparing.ts';
import { Spool } from './spool.ts';
import { Workshop, type Order, type WorkshopOptions } from './workshop.ts';

/** A picture from a temporary file is in memory as it came, as it is cleaned, and in the decoder. */
const COPIES_OF_A_PICTURE = 3;
const PICTURES_BUDGET_BYTES = 192 * 1024 * 1024;

export interface IntakeOptions extends WorkshopOptions, KeepingOptions, ValidationOptions {
  store: Store;
  /** Writes a record of who made each upload. Default: false. */
  keepsRecords?: boolean;
}

/** An upload's result, with what cleaning removed, changed, and left although it is easy to overlook. */
export type CleanedUpload = UploadResult & Pick<ReadyMedia, 'removed' | 'changes' | 'remarks'>;

/** Takes a body from its first byte to the store. Nothing scarce is held while it arrives. */
export class Intake {
  readonly #options: IntakeOptions;
  readonly #finder: Finder;
  readonly #quota: Quota | undefined;
  readonly #workshop: Workshop;
  readonly #cutOff: CutOffConversions;
  readonly #pictures = new FairQueue({
    budgetBytes: PICTURES_BUDGET_BYTES,
    atOnce: 6,
    largeAtOnce: 3,
  });

  constructor(options: IntakeOptions, finder: Finder, quota: Quota | undefined) {
    this.#options = options;
    this.#finder = finder;
    this.#quota = quota;
    this.#workshop = new Workshop(options);
    this.#cutOff = new CutOffConversions(options, (signal) =>
      this.#workshop.standingOfConversion(signal),
    );
  }

  async storeAsItIs(request: UploadRequest, policy: Policy): Promise<UploadResult> {
    const { store, tempFolder } = this.#options;
    const name = tidyFileName(request.name ?? '');
    const order = this.#orderOf(request, policy);
    const spool = new Spool(tempFolder, request.declaredSize);
    try {
      const received = await receive(request, spool, {
        screen: (head) => screen(head, order.rules),
        // It is then written only once. What may yet be refused must stay without a name.
        atVideoStart: async (size) => {
          if (store.stage && (await isSureToPass(spool, size, order.rules)))
            await spool.stageIn(store);
        },
      });
      return await this.#whenThereIsRoom(received, order, async () => {
        const bytes = await spool.whole();
        const file = await this.#workshop.validate(bytes, received.kind, order);
        if (request.isMediaOnly && file.kind === 'attachment') throw notMedia(file);
        const makePreview: Accepted['makePreview'] = () =>
          this.#workshop.preview(bytes, file, order);
        return this.#publish({ ...request, name }, { ...received, bytes, file, makePreview });
      });
    } finally {
      await spool.close();
    }
  }

  async storeCleaned(request: CleaningRequest, policy: Policy): Promise<CleanedUpload> {
    const name = tidyFileName(request.name ?? '');
    const order = this.#orderOf(request, policy);
    const spool = new Spool(this.#options.tempFolder, request.declaredSize);
    let end = (): Promise<void> => spool.close();
    try {
      const announced = { key: order.key, declaredSize: request.declaredSize };
      const original = await this.#cutOff.whileArriving(
        announced,
        receive(request, spool, { screen: (head) => screenOriginal(head, policy) }),
      );
      const { community, uploader, keepMetadata = false } = request;
      const file = [community.id, uploader, original.sha256, policy.name, keepMetadata].join();
      const sent = { ...announced, file };
      return await this.#whenThereIsRoom(original, order, async () => {
        const cleaning = this.#cutOff.take(sent) ?? this.#beginCleaning(spool, original, order);
        end = () => this.#cutOff.keepOrClose(sent, cleaning);
        if (cleaning.spool !== spool) await spool.close();
        const cleaned = await cleaning.resultFor(request);
        const staged = await spareRoom(
          cleaned.content,
          await cleaning.spool.whole(),
          this.#options,
        );
        const ready = { ...cleaned, content: staged ?? cleaned.content };
        const publishing = this.#publishCleaned({ ...request, name }, ready, original, order);
        return publishing.finally(() => staged?.close());
      });
    } finally {
      await end();
    }
  }

  #beginCleaning(spool: Spool, { kind }: Received, order: Order): Cleaning {
    return new Cleaning(spool, async (watch) =>
      this.#workshop.clean(await spool.whole(), kind, { ...order, ...watch }),
    );
  }

  async #publishCleaned(
    request: CleaningRequest & { name: string },
    { content: bytes, file, removed, changes, remarks }: ReadyMedia,
    original: Received,
    order: Order,
  ): Promise<CleanedUpload> {
    // It is decoded on another thread while this one hashes it. Its failure is thrown when it is needed.
    const preview = this.#workshop.preview(bytes, file, order);
    const settled = preview.catch(() => undefined);
    const sha256 = await sha256Of(bytes, file.kind === 'image' && original.isInMemory);
    const accepted = { sha256, bytes, file, makePreview: () => preview };
    const name =
      file.kind === 'attachment' ? request.name : nameAfterCleaning(request.name, file.ext);
    const publishing = this.#publish({ ...request, name }, accepted, original);
    // A poster is read from the temporary file, which must stay open for it.
    return { ...(await publishing.finally(() => settled)), removed, changes, remarks };
  }

  #orderOf(request: CleaningRequest, policy: Policy): Order {
    const { uploader, sponsor, signal, declaredType, keepMetadata } = request;
    const { snapshotKeywords } = this.#options;
    const rules = { policy, declaredType, keepMetadata, snapshotKeywords };
    return { key: sponsor ?? uploader, signal, rules };
  }

  /** Only a picture is read into memory whole. A small one is there already. */
  #whenThereIsRoom<Result>(
    { kind, size, isInMemory }: Received,
    order: Order,
    work: () => Promise<Result>,
  ): Promise<Result> {
    if (kind !== 'image' || isInMemory) return work();
    return this.#pictures.run({ ...order, memoryBytes: COPIES_OF_A_PICTURE * size }, work);
  }

  async #publish(
    request: UploadRequest,
    accepted: Accepted,
    original?: Upload['original'],
  ): Promise<UploadResult> {
    if (accepted.file.kind === 'attachment' && !request.keepMetadata)
      await refuseOwnKey(accepted.bytes, request.uploader);
    const { store, keepsRecords = false } = this.#options;
    const content = new Content(store, accepted);
    try {
      return await publish({ store, keepsRecords, quota: this.#quota, request, content, original });
    } finally {
      // The upload may have repaired what is cached, or taken back what was readable for a moment.
      this.#finder.forget(request.community.id, content.sha256);
      await content.discardStaged();
    }
  }
}
