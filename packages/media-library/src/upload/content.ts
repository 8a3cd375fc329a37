import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { makePreview, UndecodableImage, type Preview } from '@buzz/media-transform';
import type { AcceptedFile, ByteSource } from '@buzz/media-validation';
import { thumbUrl } from '../descriptor.ts';
import { allWrites, putEmpty } from '../objects.ts';
import { sha256Of } from '../pieces.ts';
import type { Sidecar } from '../sidecar.ts';
import type { Staged, Store } from '../store.ts';
import { UploadRefused } from './request.ts';

async function previewOf(image: ByteSource): Promise<Preview> {
  try {
    return await makePreview(await image.read(0, image.size));
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    throw new UploadRefused({ code: 'undecodable_image', message: error.message });
  }
}

/** A body that has passed validation: all that is stored of it, and how. */
export class Content {
  readonly sha256: string;
  readonly #bytes: ByteSource;
  readonly #file: AcceptedFile;
  #preview: Promise<Preview> | undefined;
  #staged: Promise<Staged | undefined> | undefined;

  constructor(sha256: string, bytes: ByteSource, file: AcceptedFile) {
    this.sha256 = sha256;
    this.#bytes = bytes;
    this.#file = file;
  }

  /** For bytes that are not hashed yet. An image is decoded meanwhile, on another thread. */
  static async of(bytes: ByteSource, file: AcceptedFile): Promise<Content> {
    const preview = file.kind === 'image' ? previewOf(bytes) : undefined;
    // Its failure is thrown to whoever needs it.
    preview?.catch(() => undefined);
    const content = new Content(await sha256Of(bytes), bytes, file);
    content.#preview = preview;
    return content;
  }

  get size(): number {
    return this.#bytes.size;
  }

  /** Decodes an image, and refuses it if that fails. The store can get ready to take it meanwhile. */
  async describe(store: Store, baseUrl: string, uploadedAt: number): Promise<Sidecar> {
    const file = this.#file;
    // If this fails, so will the put, and that is where it is reported.
    if (file.kind === 'image') this.#staged = store.stage?.(this.#bytes).catch(() => undefined);
    const preview = await this.#previewOf();
    return {
      dim: file.kind === 'attachment' ? '' : `${file.width}x${file.height}`,
      blurhash: preview?.blurhash ?? '',
      thumb_url: preview ? thumbUrl(baseUrl, this.sha256) : '',
      ext: file.ext,
      mime_type: file.mimeType,
      size: this.size,
      uploaded_at: uploadedAt,
      duration_secs: file.kind === 'video' ? file.durationSecs : undefined,
      claimed: true,
    };
  }

  put(store: Store, sidecar: Sidecar): Promise<void> {
    return allWrites([this.#putBlob(store, sidecar), this.#putThumbnail(store)]);
  }

  /** Writes what is missing, of the wrong size, or known to be damaged. */
  async restore(store: Store, sidecar: Sidecar): Promise<void> {
    const { sha256 } = this;
    const damageKey = KEYS.damage.key({ sha256, ext: sidecar.ext });
    const [blob, damage, hasThumbnail] = await Promise.all([
      store.stat(blobKey(sha256, sidecar.ext)),
      store.stat(damageKey),
      sidecar.thumb_url === '' || store.stat(thumbKey(sha256)).then((info) => info?.size),
    ]);
    if (!hasThumbnail) await this.#putThumbnail(store);
    // With a sidecar in place it is the blob that makes the upload readable, so it goes last.
    if (damage || blob?.size !== this.size) await this.#putBlob(store, sidecar);
    // An empty note hides nothing, so credentials that may not delete will do.
    if (damage) await store.delete(damageKey).catch(() => putEmpty(store, damageKey));
  }

  async discardStaged(): Promise<void> {
    await (await this.#staged)?.close().catch(() => undefined);
  }

  async #putBlob(store: Store, { ext, mime_type }: Sidecar): Promise<void> {
    const bytes = this.#staged ? ((await this.#staged) ?? this.#bytes) : this.#bytes;
    await store.put(blobKey(this.sha256, ext), bytes, mime_type);
  }

  async #putThumbnail(store: Store): Promise<void> {
    const preview = await this.#previewOf();
    if (preview) await store.put(thumbKey(this.sha256), preview.thumbnail, 'image/jpeg');
  }

  async #previewOf(): Promise<Preview | undefined> {
    return this.#file.kind === 'image' ? (this.#preview ??= previewOf(this.#bytes)) : undefined;
  }
}
