import { blobKey, KEYS, sidecarKey } from '@buzz/bucket-index';
import { newId } from '../ids.ts';
import { isDeleted, removeClaim, type Claim } from '../claims.ts';
import { describeBlob, type BlobDescriptor } from '../descriptor.ts';
import { allWrites, hasKey, putEmpty, putJson } from '../objects.ts';
import type { Quota } from '../quota.ts';
import { RequestRefused } from '../refused.ts';
import { readSidecar, type Sidecar } from '../sidecar.ts';
import { StoreError, type Store } from '../store.ts';
import type { Content } from './content.ts';
import { attemptRecord, uploadRecord } from './record.ts';
import type { UploadRequest } from './request.ts';

/** A collector holds its mark for a few store calls, so looking again is often enough. */
const LOOKS_FOR_MARK = 8;

export interface UploadResult {
  descriptor: BlobDescriptor;
  /** New to this community, whatever others hold. */
  isNew: boolean;
}

/** A body that is authorized and valid, with where it goes. */
export interface Publication {
  store: Store;
  keepsRecords: boolean;
  quota: Quota | undefined;
  request: UploadRequest;
  content: Content;
  /** What was sent, where `content` is its cleaned copy. */
  original?: { sha256: string; size: number };
  /** Unix milliseconds. */
  now: number;
}

async function refuseIfTakenDown({
  store,
  request,
  content,
  original,
  now,
}: Publication): Promise<void> {
  for (const file of original ? [content, original] : [content]) {
    if (!(await hasKey(store, KEYS.takedown, { sha256: file.sha256 }))) continue;
    const { key, record } = attemptRecord(request, file, now);
    await putJson(store, key, record);
    throw new RequestRefused('taken_down', 'The operator has taken this file down.');
  }
}

/** The community's sidecar, if it grants reading now. */
async function currentSidecar({
  store,
  request,
  content,
}: Publication): Promise<Sidecar | undefined> {
  const { id } = request.community;
  const sidecar = await readSidecar(store, id, content.sha256);
  if (typeof sidecar === 'string') return undefined;
  return (await isDeleted(store, id, content.sha256, sidecar)) ? undefined : sidecar;
}

/** All that must exist before the claim, which may be enough to make the blob readable. */
async function prepare(
  { store, keepsRecords, quota, request, content, now }: Publication,
  claim: Claim,
  sidecar: Sidecar,
  isNew: boolean,
): Promise<void> {
  const holding = putEmpty(store, KEYS.holding.key(claim));
  if (quota) {
    // Counted after the holding is written, so uploads that race see each other.
    await holding;
    await quota.check({ ...claim, size: content.size });
  }
  // Written even if another community has the bytes: skipping them would show in the timing.
  await allWrites(isNew ? [holding, content.put(store, sidecar)] : [holding]);
  if (!keepsRecords) return;
  const { key, record } = uploadRecord(request, content.sha256, sidecar, now);
  await putJson(store, key, record);
}

/** A collector marks and then looks for claims, so one of the two sees the other. */
async function outwaitCollectors({ store, content }: Publication): Promise<void> {
  for (let look = 0; look < LOOKS_FOR_MARK; look += 1) {
    if (!(await hasKey(store, KEYS.mark, { sha256: content.sha256 }))) return;
  }
  // As any other failure of the store: the bytes being erased may be another community's.
  throw new StoreError(new Error(`A collector's mark lies on ${content.sha256}.`));
}

/** From here on no collector touches the blob, but one may have erased any part of it before. */
async function complete(upload: Publication, planned: Sidecar, isNew: boolean): Promise<Sidecar> {
  const { store, request, content } = upload;
  const [stored] = await Promise.all([
    readSidecar(store, request.community.id, content.sha256),
    refuseIfTakenDown(upload),
  ]);
  // A sidecar in use stays as it is, since links with its extension are about.
  const isKept = typeof stored !== 'string' && !(isNew && stored.claimed);
  // A damaged one may have been buzz's, whose blobs no user may delete.
  const sidecar = isKept ? stored : { ...planned, claimed: stored !== 'unreadable' };
  await content.restore(store, sidecar);
  // What was found in place may be another upload's, whose sync is still under way or has failed.
  const secure = async (key: string): Promise<void> => store.secure?.(key);
  const key = sidecarKey(request.community.id, content.sha256);
  await allWrites([
    // The thumbnail lies beside it.
    secure(blobKey(content.sha256, sidecar.ext)),
    isKept ? secure(key) : putJson(store, key, sidecar),
  ]);
  return sidecar;
}

/** A failure deletes no bytes, since another upload may be about to refer to the same ones. */
export async function publish(upload: Publication): Promise<UploadResult> {
  const { store, request, content, now } = upload;
  const { sha256 } = content;
  const { id: community, baseUrl } = request.community;
  const nowSecs = Math.floor(now / 1000);

  const [existing] = await Promise.all([currentSidecar(upload), refuseIfTakenDown(upload)]);
  const isNew = !existing;
  const planned = existing ?? (await content.describe(store, baseUrl, nowSecs));
  const claim: Claim = {
    sha256,
    community,
    owner: request.uploader,
    ext: planned.ext,
    size: String(content.size),
    id: newId(now),
  };

  try {
    await prepare(upload, claim, planned, isNew);
    await putEmpty(store, KEYS.claim.key(claim));
    await outwaitCollectors(upload);
    const sidecar = await complete(upload, planned, isNew);
    return {
      isNew,
      descriptor: describeBlob(baseUrl, sha256, sidecar, sidecar.uploaded_at || nowSecs),
    };
  } catch (error) {
    // Nobody was told of this claim. If it stays, it is in its owner's list, or it expires.
    await removeClaim(store, claim).catch(() => undefined);
    throw error;
  }
}
