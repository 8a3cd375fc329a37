import { blobKey, countdownOf, KEYS, NOBODY, sidecarKey } from '@buzz/bucket-index';
import pMap from 'p-map';
import { describeBlob, type BlobDescriptor } from '../descriptor.ts';
import { isTakenDown } from '../look-up.ts';
import { allWrites, AT_ONCE, hasKey, listKeys, newId, putEmpty, putJson } from '../objects.ts';
import { claimForNobody, firstTimeOf, hasLostClaims, isSettled } from '../owners/claims.ts';
import type { Claim, Place } from '../owners/claims.ts';
import { entriesOf, readEntries, writeEntry, type Entry } from '../owners/entries.ts';
import { noteAgent, type Addition, type Quota } from '../owners/quota.ts';
import { RequestRefused } from '../refused.ts';
import { readSidecar, type Sidecar } from '../sidecar.ts';
import { StoreError, type Store } from '../store.ts';
import type { Content } from './content.ts';
import { attemptRecord, uploadRecord } from './record.ts';
import type { UploadRequest } from './request.ts';

/** A collector holds its mark for a few store calls, so looking again is often enough. */
const LOOKS_FOR_MARK = 8;

/** A stored blob, and whether it was there before. */
export interface UploadResult {
  descriptor: BlobDescriptor;
  /** New to this community, whatever others hold. */
  isNew: boolean;
  /** This key owned these bytes before. */
  wasOwned: boolean;
}

/** A body that is authorized and valid, with where it goes. */
export interface Upload {
  store: Store;
  keepsRecords: boolean;
  quota: Quota | undefined;
  request: Omit<UploadRequest, 'body'>;
  content: Content;
  /** What was sent, where `content` is its cleaned copy. */
  original?: { sha256: string; size: number };
}

/** What the store held when the upload began, and what the upload is going to write. */
interface Plan {
  sidecar: Sidecar;
  isNew: boolean;
  /** With a sidecar in place, the claim alone makes the blob readable. */
  findsSidecar: boolean;
  earlierClaims: Claim[];
  /** The claim, and its row in the owner's list. */
  entry: Entry;
}

/** One upload's writes, in five round trips. A failure deletes no bytes: another upload may need them. */
class Publication {
  readonly #upload: Upload;
  readonly #store: Store;
  readonly #place: Place;
  readonly #addition: Addition;
  readonly #now = Date.now();
  /** The furthest write that may have taken effect. */
  #reached: 'entry' | 'bytes' | 'sidecar' = 'entry';

  constructor(upload: Upload) {
    const { community, uploader: owner, sponsor, reservation } = upload.request;
    this.#upload = upload;
    this.#store = upload.store;
    this.#place = { community: community.id, sha256: upload.content.sha256 };
    this.#addition = { ...this.#place, owner, sponsor, reservation, size: upload.content.size };
  }

  async run(): Promise<UploadResult> {
    const { request, quota } = this.#upload;
    const plan = await this.#plan();
    const { entry, isNew, earlierClaims } = plan;
    this.#addition.isUnclaimed = earlierClaims.length === 0;
    await quota?.refuseIfFull(this.#addition);
    request.signal?.throwIfAborted();
    const { sidecar, name, superseded } = await this.#write(plan).catch(async (error: unknown) => {
      quota?.noteFailed(entry);
      // Nobody was told of this claim. If it stays, it is in its owner's list, or it expires.
      await this.#withdraw(entry).catch(() => undefined);
      throw error;
    });
    quota?.noteStored(entry);
    await this.#supersede(superseded).catch(() => undefined);

    const uploaded = sidecar.uploaded_at || Math.floor(this.#now / 1000);
    const { baseUrl } = request.community;
    const descriptor = describeBlob(baseUrl, entry.sha256, sidecar, { uploaded, name });
    return { descriptor, isNew, wasOwned: !isNew && earlierClaims.length > 0 };
  }

  async #plan(): Promise<Plan> {
    const [store, place, { request, content }] = [this.#store, this.#place, this.#upload];
    const [stored, claims] = await Promise.all([
      readSidecar(store, place.community, place.sha256),
      listKeys(store, KEYS.claim, place),
      this.#refuseIfTakenDown(),
      noteAgent(store, this.#addition),
    ]);
    const found = typeof stored === 'string' ? undefined : stored;
    let isHeld = !found?.claimed || claims.length > 0;
    if (found && !isHeld && (await hasLostClaims(store, place, request.uploader))) {
      // Or this upload's own delete would pass for that of the owners whose claims are lost.
      await claimForNobody(store, place, found);
      isHeld = true;
    }
    const existing = isHeld ? found : undefined;
    const uploadedAt = Math.floor(this.#now / 1000);
    const sidecar = existing ?? (await content.describe(request.community.baseUrl, uploadedAt));

    const earlierClaims = claims.filter(({ owner }) => owner === request.uploader);
    // Sending a blob again does not move it in the list.
    const time = earlierClaims.length > 0 ? firstTimeOf(earlierClaims) : this.#now;
    const entry = {
      ...place,
      owner: request.uploader,
      countdown: countdownOf(time),
      ext: sidecar.ext,
      size: String(content.size),
      id: newId(time),
    };
    return { sidecar, isNew: !existing, findsSidecar: stored !== 'absent', earlierClaims, entry };
  }

  async #write(plan: Plan): Promise<{ sidecar: Sidecar; name?: string; superseded: Entry[] }> {
    const [store, { request, content, quota }] = [this.#store, this.#upload];
    const { entry, isNew, earlierClaims } = plan;
    // Counted after the entry is written, so that uploads that race see each other.
    // Without a quota or a sidecar nothing needs it yet, and R2 would hold up its second write.
    const entering = (quota || plan.findsSidecar) && putEmpty(store, KEYS.entry.key(entry));
    await this.#claim(plan, entering);
    await allWrites([this.#outwaitCollectors(), quota?.check(this.#addition)]);

    // From here on no collector touches the blob, but one may have erased any part of it before.
    const [stored, gaps, superseded] = await Promise.all([
      readSidecar(store, entry.community, entry.sha256),
      content.gapsBehind(plan.sidecar),
      entriesOf(store, earlierClaims).then((all) => all.filter(isSettled)),
      this.#refuseIfTakenDown(),
    ]);
    // A sidecar in use stays as it is, since links with its extension are about.
    const isKept = typeof stored !== 'string' && !(isNew && stored.claimed);
    // A damaged one may have been buzz's, whose blobs no user may delete.
    const sidecar = isKept ? stored : { ...plan.sidecar, claimed: stored !== 'unreadable' };
    const isAsPlanned = sidecar.ext === entry.ext && sidecar.thumb_url === plan.sidecar.thumb_url;
    await content.fill(sidecar, isAsPlanned ? gaps : await content.gapsBehind(sidecar));
    const name = request.name || (await readEntries(store, superseded)).name;

    request.signal?.throwIfAborted();
    this.#reached = 'sidecar';
    const key = sidecarKey(entry.community, entry.sha256);
    await allWrites([
      // What was found in place may be another upload's, whose sync is still under way or has failed.
      store.secure?.(blobKey(entry.sha256, sidecar.ext)),
      isKept ? store.secure?.(key) : putJson(store, key, sidecar),
      writeEntry(store, entry, { name, sidecar }),
    ]);
    request.signal?.throwIfAborted();
    return { sidecar, ...(name && { name }), superseded };
  }

  /** Writes the claim, with all that must exist before the blob is readable. */
  async #claim(
    { entry, sidecar, isNew, findsSidecar }: Plan,
    entering: Promise<void> | false,
  ): Promise<void> {
    const [store, { request, content, keepsRecords }] = [this.#store, this.#upload];
    const claim = (): Promise<void> => putEmpty(store, KEYS.claim.key(entry));
    const record = keepsRecords && uploadRecord(request, entry.sha256, sidecar, this.#now);
    if (isNew) this.#reached = 'bytes';
    await allWrites([
      entering,
      // Written even if another community has the bytes: skipping them would show in the timing.
      isNew && content.put(sidecar),
      record && putJson(store, record.key, record.record),
      findsSidecar || claim(),
    ]);
    request.signal?.throwIfAborted();
    if (findsSidecar) await claim();
  }

  /** A collector marks and then looks for claims, so one of the two sees the other. */
  async #outwaitCollectors(): Promise<void> {
    const { sha256 } = this.#place;
    for (let look = 0; look < LOOKS_FOR_MARK; look += 1) {
      if (!(await hasKey(this.#store, KEYS.mark, { sha256 }))) return;
    }
    // As any other failure of the store: the bytes being erased may be another community's.
    throw new StoreError(new Error(`A collector's mark lies on ${sha256}.`));
  }

  async #refuseIfTakenDown(): Promise<void> {
    const { request, content, original } = this.#upload;
    const refuse = async (file: { sha256: string; size: number }): Promise<void> => {
      if (!(await isTakenDown(this.#store, { ...this.#place, sha256: file.sha256 }))) return;
      const { key, record } = attemptRecord(request, file, this.#now);
      await putJson(this.#store, key, record);
      throw new RequestRefused('taken_down', 'This file has been taken down.');
    };
    const isChanged = original && original.sha256 !== content.sha256;
    await allWrites([refuse(content), isChanged && refuse(original)]);
  }

  async #withdraw(entry: Entry): Promise<void> {
    if (this.#reached !== 'entry') {
      // It calls a collector for the bytes. Without it, a sidecar would seem to have lost its claim.
      const releasing = putEmpty(this.#store, KEYS.release.key({ ...entry, owner: NOBODY }));
      await (this.#reached === 'sidecar' ? releasing : releasing.catch(() => undefined));
    }
    await this.#store.delete(KEYS.claim.key(entry));
    await this.#store.delete(KEYS.entry.key(entry));
  }

  /** The new claim stands in for the owner's earlier ones, so that a list has one entry for the blob. */
  async #supersede(entries: readonly Entry[]): Promise<void> {
    const remove = async (entry: Entry): Promise<void> => {
      await this.#store.delete(KEYS.entry.key(entry));
      await this.#store.delete(KEYS.claim.key(entry));
    };
    await pMap(entries, remove, AT_ONCE);
  }
}

export const publish = (upload: Upload): Promise<UploadResult> => new Publication(upload).run();
