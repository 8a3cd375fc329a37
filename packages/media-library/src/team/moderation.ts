import pMap from 'p-map';
import { describeBlob, type BlobDescriptor } from '../descriptor.ts';
import type { Finder } from '../finder.ts';
import { AT_ONCE } from '../objects.ts';
import { readSidecar } from '../sidecar.ts';
import type { Store } from '../store.ts';
import { hideIn, listTakedowns, undoTakedown, type Takedown } from '../upkeep/takedown.ts';
import type { Community } from '../upload/request.ts';
import { dismissReports, listReports, type Report } from './reports.ts';
import { usageOf, type KeyUsage } from './usage.ts';

/** What an admin may see and do. None of it reaches beyond the admin's own community. */
export class Moderation {
  readonly #store: Store;
  readonly #finder: Finder;

  constructor(store: Store, finder: Finder) {
    this.#store = store;
    this.#finder = finder;
  }

  /** Newest first. `file` is there while the community can read the blob. */
  async reports(community: Community): Promise<(Report & { file: BlobDescriptor | undefined })[]> {
    const reports = await listReports(this.#store, community.id);
    const hashes = [...new Set(reports.map(({ sha256 }) => sha256))];
    const files = await pMap(hashes, (sha256) => this.#describe(community, sha256), AT_ONCE);
    const byHash = new Map(files.map((file) => [file?.sha256, file]));
    return reports.map((report) => ({ ...report, file: byHash.get(report.sha256) }));
  }

  /** Removes the reports of a blob, and says how many there were. */
  dismiss(community: string, sha256: string): Promise<number> {
    return dismissReports(this.#store, sha256, community);
  }

  /** Hides a blob, ends its links, and refuses its upload. */
  takeDown(community: string, sha256: string, reason = ''): Promise<void> {
    return hideIn(this.#store, { community, sha256 }, reason).finally(() =>
      this.#finder.forget(community, sha256),
    );
  }

  /** A takedown by the operator stays. */
  async undo(community: string, sha256: string): Promise<'undone' | 'not_taken_down'> {
    const outcome = await undoTakedown(this.#store, sha256, community);
    return outcome === 'undone' ? outcome : 'not_taken_down';
  }

  /** Those of this community's admins, newest first. */
  async takedowns(
    community: string,
  ): Promise<Pick<Takedown, 'sha256' | 'takenDownAt' | 'reason'>[]> {
    const takedowns = await listTakedowns(this.#store, community);
    return takedowns.map(({ sha256, takenDownAt, reason }) => ({ sha256, takenDownAt, reason }));
  }

  /** Files and bytes for each key, largest first. */
  usage(community: string): Promise<KeyUsage[]> {
    return usageOf(this.#store, community);
  }

  async #describe({ id, baseUrl }: Community, sha256: string): Promise<BlobDescriptor | undefined> {
    const [found, sidecar] = await Promise.all([
      this.#finder.find({ community: id, sha256, variant: 'blob' }),
      readSidecar(this.#store, id, sha256),
    ]);
    if (typeof found === 'string' || typeof sidecar === 'string') return undefined;
    return describeBlob(baseUrl, sha256, sidecar, { uploaded: sidecar.uploaded_at ?? 0 });
  }
}
