import type { CleanedMedia } from '@buzz/media-transform';
import {
  DEFAULT_MAX_BYTES,
  screen,
  validate,
  type ValidationOptions,
} from '@buzz/media-validation';
import { crc32 } from 'node:zlib';
import pMap from 'p-map';
import { releaseClaims } from './claims.ts';
import type { BlobDescriptor } from './descriptor.ts';
import { onDisk } from './file-errors.ts';
import { Finder, type ReadableFile } from './finder.ts';
import type { Absence, Variant } from './look-up.ts';
import { fetchPublic, type MirrorNetwork } from './mirror/fetch-public.ts';
import { AT_ONCE } from './objects.ts';
import { listOwned, type ListQuery } from './owned.ts';
import { Quota } from './quota.ts';
import { putReports, type ReportEvent } from './reports.ts';
import type { Store } from './store.ts';
import { prepareTempFolder } from './temp-files.ts';
import { Cleaner, screenOriginal } from './upload/cleaning.ts';
import { Content } from './upload/content.ts';
import { isSureToPass } from './upload/foresight.ts';
import { demandProgress } from './upload/progress.ts';
import { publish, type Publication, type UploadResult } from './upload/publish.ts';
import { receive } from './upload/receive.ts';
import {
  notMedia,
  UploadRefused,
  type CleaningRequest,
  type Community,
  type MirrorRequest,
  type UploadRequest,
} from './upload/request.ts';
import { Spool } from './upload/spool.ts';

export interface LibraryOptions extends ValidationOptions {
  store: Store;
  /** Where large bodies wait to be judged. It should be on a disk, not in memory. */
  tempFolder: string;
  /** Writes a record of who made each upload. Default: false. */
  keepsRecords?: boolean;
  /** How long a sender may take over 4 KiB. Default: 20,000. */
  patienceMs?: number;
  /** The most that one key may own in one community. Default: no limit. */
  quotaBytes?: number | undefined;
  /** The program that converts video for `cleanAndUpload`, or false for none. Default: `ffmpeg`. */
  ffmpeg?: string | false | undefined;
  /** How `mirror` resolves names and connects. Default: the system's way. */
  mirrorNetwork?: MirrorNetwork | undefined;
}

export type CleaningResult = UploadResult & Pick<CleanedMedia, 'removed' | 'changes'>;

export class MediaLibrary {
  readonly #options: LibraryOptions;
  readonly #finder: Finder;
  readonly #cleaner: Cleaner;
  readonly #quota: Quota | undefined;

  private constructor(options: LibraryOptions) {
    this.#options = options;
    this.#finder = new Finder(options.store);
    this.#cleaner = new Cleaner(options);
    const { store, quotaBytes } = options;
    this.#quota = quotaBytes === undefined ? undefined : new Quota(store, quotaBytes);
  }

  static async open(options: LibraryOptions): Promise<MediaLibrary> {
    await onDisk(() => prepareTempFolder(options.tempFolder));
    return new MediaLibrary(options);
  }

  /**
   * Resolves once the bytes are durable and readable.
   * Rejects with `UploadRefused`, `RequestRefused` or `StoreError`.
   */
  upload(request: UploadRequest): Promise<UploadResult> {
    return this.#take(this.#impatient(request));
  }

  /** Stores the cleaned copy of a photo or video, and never the original. Also rejects with `NotAdmitted`. */
  async cleanAndUpload({ signal, ...request }: CleaningRequest): Promise<CleaningResult> {
    const spool = new Spool(this.#options.tempFolder, request.declaredSize);
    let cleaned: CleanedMedia | undefined;
    try {
      const received = await receive(this.#impatient(request), spool, {
        screen: (head) => screenOriginal(head, this.#options),
      });
      request.authorize?.(received);

      cleaned = await this.#cleaner.clean(await spool.whole(), signal);
      const { content, file, removed, changes } = cleaned;
      const result = await this.#publish({
        request,
        content: await Content.of(content, file),
        original: { sha256: received.sha256, size: spool.size },
      });
      return { ...result, removed, changes };
    } finally {
      await Promise.all([cleaned?.close(), spool.close()]);
    }
  }

  /** Uploads what a public URL holds. Rejects as `upload` does, or with `MirrorRefused`. */
  async mirror({ url, signal, ...request }: MirrorRequest): Promise<UploadResult> {
    const { maxBytes, mirrorNetwork: network } = this.#options;
    const largest = Math.max(...Object.values({ ...DEFAULT_MAX_BYTES, ...maxBytes }));
    const { close, ...blob } = await fetchPublic(url, { maxBytes: largest, signal, network });
    return this.#take({ ...request, ...blob }).finally(close);
  }

  /** Rejects with `RequestRefused` if the file would not fit. `upload` checks this itself. */
  async checkQuota(
    communityId: string,
    owner: string,
    file: { size: number; sha256?: string | undefined },
  ): Promise<void> {
    await this.#quota?.check({ ...file, community: communityId, owner });
  }

  /** Finds a blob or its thumbnail, if this community may read it. */
  find(
    communityId: string,
    sha256: string,
    variant: Variant = 'blob',
  ): Promise<ReadableFile | Absence> {
    return this.#finder.find({ community: communityId, sha256, variant });
  }

  /** What `find` would give, if that takes no waiting. */
  recall(communityId: string, sha256: string, variant: Variant): ReadableFile | undefined {
    return this.#finder.recall({ community: communityId, sha256, variant });
  }

  /** A key's blobs, newest first by when that key uploaded them. */
  list(community: Community, owner: string, query: ListQuery = {}): Promise<BlobDescriptor[]> {
    return listOwned(this.#options.store, community, owner, query);
  }

  /** Ends this key's ownership, or gives false if it has none. The blob stays for its other owners. */
  async delete(communityId: string, owner: string, sha256: string): Promise<boolean> {
    try {
      return await releaseClaims(this.#options.store, { community: communityId, owner, sha256 });
    } finally {
      this.#finder.forget(communityId, sha256);
    }
  }

  /** Keeps a report for those of its blobs that this community can read, or gives false if none is. */
  async report(
    communityId: string,
    { event, hashes }: { event: ReportEvent; hashes: readonly string[] },
  ): Promise<boolean> {
    const found = await pMap(hashes, (sha256) => this.find(communityId, sha256), AT_ONCE);
    const readable = hashes.filter((_, index) => typeof found[index] !== 'string');
    if (readable.length > 0) await putReports(this.#options.store, communityId, readable, event);
    return readable.length > 0;
  }

  #impatient(request: UploadRequest): UploadRequest {
    return { ...request, body: demandProgress(request.body, this.#options.patienceMs ?? 20_000) };
  }

  async #take(request: UploadRequest): Promise<UploadResult> {
    const spool = new Spool(this.#options.tempFolder, request.declaredSize);
    try {
      const received = await receive(request, spool, {
        screen: (head) => screen(head, this.#options),
        // It is then written only once. What may yet be refused must stay without a name.
        atVideoStart: async (size) => {
          const { store } = this.#options;
          if (store.stage && (await isSureToPass(spool, size, this.#options)))
            await spool.stageIn(store);
        },
      });
      request.authorize?.(received);

      const verdict = await validate(spool, { crc32, ...this.#options });
      if (!verdict.ok) throw new UploadRefused(verdict.refusals[0]);
      if (request.isMediaOnly && verdict.file.kind === 'attachment') throw notMedia(verdict.file);
      return await this.#publish({
        request,
        content: new Content(received.sha256, await spool.whole(), verdict.file),
      });
    } finally {
      await spool.close();
    }
  }

  #publish(upload: Pick<Publication, 'request' | 'content' | 'original'>): Promise<UploadResult> {
    const { store, keepsRecords = false } = this.#options;
    const { request, content } = upload;
    return publish({ ...upload, store, keepsRecords, quota: this.#quota, now: Date.now() }).finally(
      () => {
        // The upload may have repaired what is cached.
        this.#finder.forget(request.community.id, content.sha256);
        return content.discardStaged();
      },
    );
  }
}
