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
  holders: readonly Usage[];
}

const NO_HOLDERS: readonly Usage[] = [];

const digitAt = (hex: string, at: number): number => {
  const code = hex.charCodeAt(at);
  return code > 57 ? code - 87 : code - 48;
};

/** A new string of 32 bytes. A slice of the key would keep its whole page of the listing alive. */
function packed(sha256: string): string {
  const bytes: number[] = [];
  for (let at = 0; at < sha256.length; at += 2)
    bytes.push(digitAt(sha256, at) * 16 + digitAt(sha256, at + 1));
  return String.fromCharCode(...bytes);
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
      const holder = (this.#communities[known.community] ??= { bytes: 0, objects: 0 });
      // Unlike push, this reserves no room to grow.
      tally.holders = tally.holders.concat(holder);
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
    const hash = packed(sha256);
    let tally = this.#hashes.get(hash);
    if (!tally) {
      tally = { variants: 0, blobBytes: 0, thumbBytes: 0, holders: NO_HOLDERS };
      this.#hashes.set(hash, tally);
    }
    return tally;
  }
}
