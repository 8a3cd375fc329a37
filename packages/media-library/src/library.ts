import { validate, type ValidationOptions } from '@buzz/media-validation';
import { onDisk } from './file-errors.ts';
import { Finder, type Absence, type ReadableFile, type Variant } from './finder.ts';
import type { Store } from './store.ts';
import { prepareTempFolder } from './temp-files.ts';
import { demandProgress } from './upload/progress.ts';
import { publish, type UploadResult } from './upload/publish.ts';
import { receive } from './upload/receive.ts';
import { UploadRefused, type UploadRequest } from './upload/request.ts';
import { Spool } from './upload/spool.ts';

export interface LibraryOptions extends ValidationOptions {
  store: Store;
  /** Where large bodies wait to be judged. It should be on a disk, not in memory. */
  tempFolder: string;
  /** Writes a record of who made each upload. Default: false. */
  keepsRecords?: boolean;
  /** How long a sender may take over 4 KiB. Default: 20,000. */
  patienceMs?: number;
}

export class MediaLibrary {
  readonly #options: LibraryOptions;
  readonly #finder: Finder;

  private constructor(options: LibraryOptions) {
    this.#options = options;
    this.#finder = new Finder(options.store);
  }

  static async open(options: LibraryOptions): Promise<MediaLibrary> {
    await onDisk(() => prepareTempFolder(options.tempFolder));
    return new MediaLibrary(options);
  }

  /** Resolves once the bytes are durable and readable. Rejects with `UploadRefused` or `StoreError`. */
  async upload(request: UploadRequest): Promise<UploadResult> {
    const { store, tempFolder, keepsRecords = false, patienceMs = 20_000 } = this.#options;
    const spool = new Spool(tempFolder);
    try {
      const body = demandProgress(request.body, patienceMs);
      const received = await receive(body, request.declaredSize, spool, this.#options);
      request.authorize?.(received);

      const verdict = await validate(spool, this.#options);
      if (!verdict.ok) throw new UploadRefused(verdict.refusals[0]);
      if (request.isMediaOnly && verdict.file.kind === 'attachment') {
        const message = `Only images and video are taken here, and the file is ${verdict.file.mimeType}. Upload it as an attachment.`;
        throw new UploadRefused({ code: 'not_media', message });
      }

      const now = Math.floor(Date.now() / 1000);
      return await publish({
        store,
        keepsRecords,
        request,
        sha256: received.sha256,
        content: spool,
        file: verdict.file,
        now,
      });
    } finally {
      await spool.close();
    }
  }

  /** Finds a blob or its thumbnail, if this community has a sidecar for it. */
  find(
    communityId: string,
    sha256: string,
    variant: Variant = 'blob',
  ): Promise<ReadableFile | Absence> {
    return this.#finder.find(communityId, sha256, variant);
  }
}
