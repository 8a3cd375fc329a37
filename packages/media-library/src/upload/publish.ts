import { blobKey, sidecarKey, thumbKey } from '@buzz/bucket-index';
import { makePreview, UndecodableImage, type Preview } from '@buzz/media-transform';
import type { AcceptedFile, ByteSource } from '@buzz/media-validation';
import { describeBlob, thumbUrl, type BlobDescriptor } from '../descriptor.ts';
import { readSidecar, type Sidecar } from '../sidecar.ts';
import type { Store } from '../store.ts';
import { uploadRecord } from './record.ts';
import { UploadRefused, type UploadRequest } from './request.ts';

export interface UploadResult {
  descriptor: BlobDescriptor;
  /** New to this community, whatever others hold. */
  isNew: boolean;
}

/** A body that is authorized and valid, with where it goes. */
export interface Publication {
  store: Store;
  keepsRecords: boolean;
  request: UploadRequest;
  sha256: string;
  content: ByteSource;
  file: AcceptedFile;
  /** Unix seconds. */
  now: number;
}

async function previewOf({ file, content }: Publication): Promise<Preview | undefined> {
  if (file.kind !== 'image') return undefined;
  try {
    return await makePreview(await content.read(0, content.size));
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    const message = `${error.message} The file is damaged: copy or export it again.`;
    throw new UploadRefused({ code: 'undecodable_image', message });
  }
}

function putJson(store: Store, key: string, value: object): Promise<void> {
  return store.put(key, Buffer.from(JSON.stringify(value)), 'application/json');
}

async function putBlob({ store, sha256, content }: Publication, sidecar: Sidecar): Promise<void> {
  await store.put(blobKey(sha256, sidecar.ext), content, sidecar.mime_type);
}

async function putThumbnail(
  { store, sha256 }: Publication,
  preview: Preview | undefined,
): Promise<void> {
  if (preview) await store.put(thumbKey(sha256), preview.thumbnail, 'image/jpeg');
}

async function putRecord(
  { store, keepsRecords, request, sha256, now }: Publication,
  sidecar: Sidecar,
): Promise<void> {
  if (!keepsRecords) return;
  const { key, record } = uploadRecord(request, sha256, sidecar, now);
  await putJson(store, key, record);
}

/** Writes the blob even if another community has it: skipping it would show in the timing. */
async function publishNew(upload: Publication): Promise<Sidecar> {
  const { store, request, sha256, content, file, now } = upload;
  const preview = await previewOf(upload);
  const sidecar: Sidecar = {
    dim: file.kind === 'attachment' ? '' : `${file.width}x${file.height}`,
    blurhash: preview?.blurhash ?? '',
    thumb_url: preview ? thumbUrl(request.community.baseUrl, sha256) : '',
    ext: file.ext,
    mime_type: file.mimeType,
    size: content.size,
    uploaded_at: now,
    duration_secs: file.kind === 'video' ? file.durationSecs : undefined,
  };
  await putBlob(upload, sidecar);
  await putThumbnail(upload, preview);
  await putRecord(upload, sidecar);
  await putJson(store, sidecarKey(request.community.id, sha256), sidecar);
  return sidecar;
}

/** The sidecar stays as it is, since links with its extension are in use. What is lost is restored. */
async function publishAgain(upload: Publication, sidecar: Sidecar): Promise<Sidecar> {
  const { store, sha256, content } = upload;
  const [blob, needsThumbnail] = await Promise.all([
    store.stat(blobKey(sha256, sidecar.ext)),
    sidecar.thumb_url !== '' && store.stat(thumbKey(sha256)).then((thumbnail) => !thumbnail),
  ]);
  if (needsThumbnail) await putThumbnail(upload, await previewOf(upload));
  await putRecord(upload, sidecar);
  // With the sidecar in place it is the blob that makes the upload readable, so here it goes last.
  if (blob?.size !== content.size) await putBlob(upload, sidecar);
  return sidecar;
}

/** A failure deletes nothing, since another upload may be about to refer to the same bytes. */
export async function publish(upload: Publication): Promise<UploadResult> {
  const { store, request, sha256, now } = upload;
  const existing = await readSidecar(store, request.community.id, sha256);
  const isNew = typeof existing === 'string';
  const sidecar = await (isNew ? publishNew(upload) : publishAgain(upload, existing));
  return {
    isNew,
    descriptor: describeBlob(
      request.community.baseUrl,
      sha256,
      sidecar,
      sidecar.uploaded_at || now,
    ),
  };
}
