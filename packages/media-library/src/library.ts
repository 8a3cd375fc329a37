import { KEYS } from '@buzz/bucket-index';
import { withDocuments } from '@buzz/media-documents';
import { policyOf, type Policy } from '@buzz/media-validation';
import pMap from 'p-map';
import type { BlobDescriptor } from './descriptor.ts';
import { onDisk } from './store.ts';
import { Finder, type ReadableFile } from './finder.ts';
import { lookUp, type Absence, type Variant } from './look-up.ts';
import { fetchPublic, type MirrorNetwork } from './mirror/fetch-public.ts';
import { AT_ONCE, listKeys } from './objects.ts';
import { releaseClaims } from './owners/claims.ts';
import { rewriteEntries } from './owners/entries.ts';
import { findOwned, Pages, type ListQuery } from './owners/list.ts';
import { tidyFileName } from './owners/names.ts';
import { Parts } from './owners/parts.ts';
import { Quota, type Addition } from './owners/quota.ts';
import { ListUpgrades } from './owners/upgrade.ts';
import { Links } from './team/links.ts';
import { Members } from './team/members.ts';
import { Moderation } from './team/moderation.ts';
import { putReports, type ReportEvent } from './team/reports.ts';
import { prepareTempFolder } from './temp-files.ts';
import { Intake, type CleanedUpload, type IntakeOptions } from './upload/intake.ts';
import { demandProgress } from './upload/progress.ts';
import type { UploadResult } from './upload/publish.ts';
import type {
  CleaningRequest,
  Community,
  MirrorRequest,
  UploadRefused,
  UploadRequest,
} from './upload/request.ts';
import { refusalOfAnnounced, type Announced } from './upload/screening.ts';

/** What `MediaLibrary.open` takes. */
export interface LibraryOptions extends IntakeOptions {
  /** How long a sender may take over 4 KiB. Default: 20,000. */
  patienceMs?: number;
  /** The most that one key and its agents may own in one community. Default: no limit. */
  quotaBytes?: number | undefined;
  /** How `mirror` resolves names and connects. Default: the system's way. */
  mirrorNetwork?: MirrorNetwork | undefined;
}

/** Uploads, reads and deletes over one store. Any number of libraries may share a store. */
export class MediaLibrary {
  readonly links: Links;
  readonly members: Members;
  readonly moderation: Moderation;
  readonly parts: Parts;
  readonly quotaBytes: number | undefined;
  readonly #options: LibraryOptions;
  readonly #finder: Finder;
  readonly #pages: Pages;
  readonly #upgrades: ListUpgrades;
  readonly #quota: Quota | undefined;
  readonly #intake: Intake;
  /** Each chosen policy, as `policyOf` completes it. */
  readonly #policies = new WeakMap<Policy, Policy>();

  private constructor(options: LibraryOptions) {
    const { store, quotaBytes } = options;
    this.#options = options;
    this.#finder = new Finder(store);
    this.#pages = new Pages(store);
    this.#upgrades = new ListUpgrades(store);
    this.#quota =
      quotaBytes === undefined ? undefined : new Quota(store, quotaBytes, this.#upgrades);
    this.#intake = new Intake(options, this.#finder, this.#quota);
    this.links = new Links(store);
    this.members = new Members(store, this.links);
    this.moderation = new Moderation(store, this.#finder);
    this.parts = new Parts(store, this.#quota);
    this.quotaBytes = quotaBytes;
  }

  static async open(options: LibraryOptions): Promise<MediaLibrary> {
    await onDisk(() => prepareTempFolder(options.tempFolder));
    return new MediaLibrary(options);
  }

  /**
   * Resolves once the bytes are durable and readable.
   * Rejects with `UploadRefused`, `RequestRefused`, `StoreError` or the signal's reason.
   */
  async upload(request: UploadRequest): Promise<UploadResult> {
    return this.#intake.storeAsItIs(
      this.#withStallLimit(request),
      this.policyOf(request.community),
    );
  }

  /** Stores the cleaned copy of a file, and never the original. Also rejects with `ConversionInterrupted`. */
  async cleanAndUpload(request: CleaningRequest): Promise<CleanedUpload> {
    return this.#intake.storeCleaned(
      this.#withStallLimit(request),
      this.policyOf(request.community),
    );
  }

  /** Uploads what a public URL holds. Rejects as `upload` does, or with `MirrorRefused`. */
  async mirror({ url, ...request }: MirrorRequest): Promise<UploadResult> {
    const policy = this.policyOf(request.community);
    const { close, ...blob } = await fetchPublic(url, {
      maxBytes: Math.max(...Object.values(policy.maxBytes)),
      signal: request.signal,
      network: this.#options.mirrorNetwork,
    });
    return this.#intake.storeAsItIs({ ...request, ...blob }, policy).finally(close);
  }

  /** The policy that a community's uploads are held to, with the document formats and this library's limits. */
  policyOf(community: Pick<Community, 'policy'>): Policy {
    const { maxBytes, maxDurationSecs } = this.#options;
    const chosen = policyOf({ policy: community.policy ?? this.#options.policy });
    const policy =
      this.#policies.get(chosen) ??
      withDocuments(policyOf({ policy: chosen, maxBytes, maxDurationSecs }));
    this.#policies.set(chosen, policy);
    return policy;
  }

  /** The refusal that a file's announced type and size alone earn. */
  refusalByType(community: Pick<Community, 'policy'>, file: Announced): UploadRefused | undefined {
    return refusalOfAnnounced(file, this.policyOf(community));
  }

  /** Rejects with `RequestRefused` if the file would not fit. `upload` checks this itself. */
  async checkQuota(
    communityId: string,
    owner: string,
    file: Pick<Addition, 'size' | 'sha256' | 'sponsor'>,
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

  /** Whether the community can read the blob now. After a delete, it tells whether another owner keeps it. */
  async isServed(communityId: string, sha256: string): Promise<boolean> {
    const wanted = { community: communityId, sha256, variant: 'blob' } as const;
    return typeof (await lookUp(this.#options.store, wanted)) !== 'string';
  }

  /** A key's blobs, newest first by when that key uploaded them. */
  async list(
    community: Community,
    owner: string,
    query: ListQuery = {},
  ): Promise<BlobDescriptor[]> {
    await this.#upgrades.ensure(community.id, owner);
    return this.#pages.read(community, owner, query);
  }

  /** One row of a key's list, or undefined if the key does not own that blob. */
  owned(community: Community, owner: string, sha256: string): Promise<BlobDescriptor | undefined> {
    return findOwned(this.#options.store, community, { owner, sha256 });
  }

  /** Gives the changed row, as `owned` does. An empty name removes the name. */
  async rename(
    community: Community,
    owner: string,
    sha256: string,
    newName: string,
  ): Promise<BlobDescriptor | undefined> {
    const { store } = this.#options;
    const name = tidyFileName(newName) || undefined;
    await this.#upgrades.ensure(community.id, owner);
    const claims = await listKeys(store, KEYS.claim, { sha256, community: community.id, owner });
    await rewriteEntries(store, claims, (content) => ({ ...content, name }));
    return this.owned(community, owner, sha256);
  }

  /** Ends this key's ownership and its links, or gives false if it has none. The blob stays for its other owners. */
  async delete(communityId: string, owner: string, sha256: string): Promise<boolean> {
    const ownership = { community: communityId, owner, sha256 };
    try {
      await this.links.removeAll(communityId, owner, sha256);
      const released = await releaseClaims(this.#options.store, ownership);
      for (const claim of released) this.#quota?.noteReleased(claim);
      return released.length > 0;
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

  #withStallLimit(request: UploadRequest): UploadRequest {
    return { ...request, body: demandProgress(request.body, this.#options.patienceMs) };
  }
}
