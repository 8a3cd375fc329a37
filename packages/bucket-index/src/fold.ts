import { classifyKey } from './keys.ts';

export interface Usage {
  bytes: number;
  objects: number;
}

export interface Inventory {
  /** Everything listed. */
  physical: Usage;
  /** For each sidecar: one object, and the bytes of all blob variants and the thumbnail. */
  logical: Usage;
  /** The logical figures by community id. Shared bytes count once in each. */
  communities: Record<string, Usage>;
  /** Hashes with a blob and no sidecar anywhere. */
  orphanBlobs: { hashes: number; bytes: number };
  /** Sidecars whose hash has no blob. */
  orphanSidecars: number;
  /** Hashes stored under more than one extension, with the bytes of all variants. */
  multiVariant: { hashes: number; bytes: number };
  unknown: Usage;
}

interface HashTally {
  variants: number;
  blobBytes: number;
  thumbBytes: number;
  /** The totals of each community that has a sidecar for this hash. */
  holders: Usage[];
}

function count(usage: Usage, bytes: number): void {
  usage.objects += 1;
  usage.bytes += bytes;
}

/** Takes keys in any order, and keeps one small tally for each hash instead of the listing. */
export class InventoryFold {
  readonly #physical: Usage = { bytes: 0, objects: 0 };
  readonly #unknown: Usage = { bytes: 0, objects: 0 };
  readonly #communities: Record<string, Usage> = {};
  readonly #hashes = new Map<string, HashTally>();

  get objects(): number {
    return this.#physical.objects;
  }

  add(key: string, size: number): void {
    count(this.#physical, size);
    const known = classifyKey(key);
    if (known.class === 'auxiliary') return;
    if (known.class === 'unknown') return count(this.#unknown, size);

    const tally = this.#tallyOf(known.sha256);
    if (known.class === 'blob') {
      tally.variants += 1;
      tally.blobBytes += size;
    } else if (known.class === 'thumb') {
      tally.thumbBytes += size;
    } else {
      tally.holders.push((this.#communities[known.community] ??= { bytes: 0, objects: 0 }));
    }
  }

  /** Ends the fold: call it once. */
  finish(): Inventory {
    const logical = { bytes: 0, objects: 0 };
    const orphanBlobs = { hashes: 0, bytes: 0 };
    const multiVariant = { hashes: 0, bytes: 0 };
    let orphanSidecars = 0;

    for (const { variants, blobBytes, thumbBytes, holders } of this.#hashes.values()) {
      for (const holder of holders) {
        count(holder, blobBytes + thumbBytes);
        count(logical, blobBytes + thumbBytes);
      }
      if (variants === 0) orphanSidecars += holders.length;
      if (variants > 0 && holders.length === 0) {
        orphanBlobs.hashes += 1;
        orphanBlobs.bytes += blobBytes;
      }
      if (variants > 1) {
        multiVariant.hashes += 1;
        multiVariant.bytes += blobBytes;
      }
    }
    return {
      physical: this.#physical,
      logical,
      communities: this.#communities,
      orphanBlobs,
      orphanSidecars,
      multiVariant,
      unknown: this.#unknown,
    };
  }

  #tallyOf(sha256: string): HashTally {
    let tally = this.#hashes.get(sha256);
    if (!tally) {
      tally = { variants: 0, blobBytes: 0, thumbBytes: 0, holders: [] };
      this.#hashes.set(sha256, tally);
    }
    return tally;
  }
}
