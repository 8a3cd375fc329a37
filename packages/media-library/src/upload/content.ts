import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { ScratchFile, type Preview } from '@buzz/media-transform';
import type { AcceptedFile, ByteSource } from '@buzz/media-validation';
import { previewFields, type Sidecar } from '../sidecar.ts';
import { allWrites, putEmpty } from '../objects.ts';
import type { Spent, Staged, Store } from '../store.ts';

/** What is wrong with the objects behind a sidecar. */
export interface Gaps {
  lacksBlob: boolean;
  lacksThumbnail: boolean;
  isNotedAsDamaged: boolean;
}

/** A body that has passed validation. */
export interface Accepted {
  sha256: string;
  bytes: ByteSource;
  file: AcceptedFile;
  /** Gives the thumbnail or the poster, if the file has one. It may refuse the file. */
  makePreview: () => Promise<Preview | undefined>;
}

const asSpent = (file: ScratchFile): Spent => ({
  size: file.size,
  read: (offset, length) => file.read(offset, length),
  shrinkTo: (size) => file.freeFrom(size),
});

/** All that is stored of a body, and how. */
export class Content {
  readonly sha256: string;
  readonly size: number;
  readonly #store: Store;
  readonly #accepted: Accepted;
  #preview: Promise<Preview | undefined> | undefined;
  #staged: Promise<Staged> | undefined;

  constructor(store: Store, accepted: Accepted) {
    this.sha256 = accepted.sha256;
    this.size = accepted.bytes.size;
    this.#store = store;
    this.#accepted = accepted;
  }

  /** Decodes an image, and refuses it if that fails. The store can get ready to take it meanwhile. */
  async describe(baseUrl: string, uploadedAt: number): Promise<Sidecar> {
    const { file, bytes } = this.#accepted;
    if (file.kind === 'image' && !(bytes instanceof ScratchFile)) {
      this.#staged = this.#store.stage?.(bytes);
      // Its failure is thrown by the put.
      this.#staged?.catch(() => undefined);
    }
    return {
      dim: file.kind === 'image' || file.kind === 'video' ? `${file.width}x${file.height}` : '',
      ...previewFields(baseUrl, this.sha256, await this.#previewOf()),
      ext: file.ext,
      mime_type: file.mimeType,
      size: this.size,
      uploaded_at: uploadedAt,
      duration_secs: file.kind === 'video' || file.kind === 'audio' ? file.durationSecs : undefined,
      claimed: true,
    };
  }

  put(sidecar: Sidecar): Promise<void> {
    return allWrites([this.#putBlob(sidecar), this.#putThumbnail()]);
  }

  async gapsBehind({ ext, thumb_url }: Sidecar): Promise<Gaps> {
    const [store, { sha256 }] = [this.#store, this];
    const [blob, damage, thumbnail] = await Promise.all([
      store.stat(blobKey(sha256, ext)),
      store.stat(KEYS.damage.key({ sha256, ext })),
      thumb_url === '' ? undefined : store.stat(thumbKey(sha256)),
    ]);
    return {
      lacksBlob: blob?.size !== this.size,
      lacksThumbnail: thumb_url !== '' && !thumbnail?.size,
      isNotedAsDamaged: damage !== undefined,
    };
  }

  async fill(
    sidecar: Sidecar,
    { lacksBlob, lacksThumbnail, isNotedAsDamaged }: Gaps,
  ): Promise<void> {
    if (lacksThumbnail) await this.#putThumbnail();
    // With a sidecar in place it is the blob that makes the upload readable, so it goes last.
    if (lacksBlob || isNotedAsDamaged) await this.#putBlob(sidecar);
    if (!isNotedAsDamaged) return;
    const note = KEYS.damage.key({ sha256: this.sha256, ext: sidecar.ext });
    // An empty note hides nothing, so credentials that may not delete will do.
    await this.#store.delete(note).catch(() => putEmpty(this.#store, note));
  }

  async discardStaged(): Promise<void> {
    await this.#staged?.then((staged) => staged.close()).catch(() => undefined);
  }

  /** A temporary file gives up its room as the store takes it, so any preview is made before. */
  async #putBlob({ ext, mime_type }: Sidecar): Promise<void> {
    const { bytes } = this.#accepted;
    if (bytes instanceof ScratchFile && this.#store.stage) {
      await this.#previewOf();
      this.#staged ??= this.#store.stage(asSpent(bytes));
    }
    await this.#store.put(blobKey(this.sha256, ext), (await this.#staged) ?? bytes, mime_type);
  }

  async #putThumbnail(): Promise<void> {
    const preview = await this.#previewOf();
    if (preview) await this.#store.put(thumbKey(this.sha256), preview.thumbnail, 'image/jpeg');
  }

  #previewOf(): Promise<Preview | undefined> {
    return (this.#preview ??= this.#accepted.makePreview());
  }
}
