import { Column, HashTable } from './hash-table.ts';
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

function count(usage: Usage, bytes: number): void {
  usage.objects += 1;
  usage.bytes += bytes;
}

/** Takes keys in any order, and keeps a few numbers for each hash instead of the listing. */
export class InventoryFold {
  readonly #physical: Usage = { bytes: 0, objects: 0 };
  readonly #unknown: Usage = { bytes: 0, objects: 0 };
  readonly #hashes = new HashTable();
  readonly #variants = new Column();
  readonly #blobBytes = new Column();
  readonly #thumbBytes = new Column();
  /** For each community, the rows of the hashes that it has a sidecar for. */
  readonly #sidecars: Record<string, number[]> = {};

  add(key: string, size: number): void {
    count(this.#physical, size);
    const known = classifyKey(key);
    if (known.class === 'auxiliary') return;
    if (known.class === 'unknown') return count(this.#unknown, size);

    const row = this.#hashes.rowOf(known.sha256);
    if (known.class === 'blob') {
      this.#variants.add(row, 1);
      this.#blobBytes.add(row, size);
    } else if (known.class === 'thumb') {
      this.#thumbBytes.add(row, size);
    } else {
      (this.#sidecars[known.community] ??= []).push(row);
    }
  }

  finish(): Inventory {
    const logical = { bytes: 0, objects: 0 };
    const communities: Record<string, Usage> = {};
    const hasSidecar = new Uint8Array(this.#hashes.size);
    let orphanSidecars = 0;
    for (const [community, rows] of Object.entries(this.#sidecars)) {
      const usage = (communities[community] = { bytes: 0, objects: 0 });
      for (const row of rows) {
        const bytes = this.#blobBytes.at(row) + this.#thumbBytes.at(row);
        count(usage, bytes);
        count(logical, bytes);
        hasSidecar[row] = 1;
        if (this.#variants.at(row) === 0) orphanSidecars += 1;
      }
    }

    const orphanBlobs = { hashes: 0, bytes: 0 };
    const multiVariant = { hashes: 0, bytes: 0 };
    for (let row = 0; row < this.#hashes.size; row += 1) {
      if (this.#variants.at(row) > 0 && !hasSidecar[row]) {
        orphanBlobs.hashes += 1;
        orphanBlobs.bytes += this.#blobBytes.at(row);
      }
      if (this.#variants.at(row) > 1) {
        multiVariant.hashes += 1;
        multiVariant.bytes += this.#blobBytes.at(row);
      }
    }
    const [physical, unknown] = [this.#physical, this.#unknown];
    return { physical, logical, communities, orphanBlobs, orphanSidecars, multiVariant, unknown };
  }
}
