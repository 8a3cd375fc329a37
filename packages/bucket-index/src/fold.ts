import { Column, HashTable } from './hash-table.ts';
import type { KeyClass } from './keys.ts';

/** An amount of storage. */
export interface Usage {
  bytes: number;
  objects: number;
}

/** What a whole listing adds up to. */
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

export const emptyInventory = (): Inventory => ({
  physical: { bytes: 0, objects: 0 },
  logical: { bytes: 0, objects: 0 },
  communities: {},
  orphanBlobs: { hashes: 0, bytes: 0 },
  orphanSidecars: 0,
  multiVariant: { hashes: 0, bytes: 0 },
  unknown: { bytes: 0, objects: 0 },
});

/** Adds an object to the figures that need no other key. */
export function countObject(inventory: Inventory, known: KeyClass, size: number): void {
  count(inventory.physical, size);
  if (known.class === 'unknown') count(inventory.unknown, size);
  if (known.class === 'sidecar')
    inventory.communities[known.community] ??= { bytes: 0, objects: 0 };
}

/** Takes keys in any order, and keeps a few numbers for each hash instead of the listing. */
export class HashTallies {
  readonly #hashes = new HashTable();
  readonly #variants = new Column();
  readonly #blobBytes = new Column();
  readonly #thumbBytes = new Column();
  /** For each community, the rows of the hashes that it has a sidecar for. */
  readonly #sidecars: Record<string, number[]> = {};

  get size(): number {
    return this.#hashes.size;
  }

  add(known: KeyClass, size: number): void {
    if (known.class === 'auxiliary' || known.class === 'unknown') return;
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

  /** Call it once all keys of its hashes are in. */
  addTo(inventory: Inventory): void {
    const { logical, communities, orphanBlobs, multiVariant } = inventory;
    const hasSidecar = new Uint8Array(this.#hashes.size);
    for (const [community, rows] of Object.entries(this.#sidecars)) {
      const usage = (communities[community] ??= { bytes: 0, objects: 0 });
      for (const row of rows) {
        const bytes = this.#blobBytes.at(row) + this.#thumbBytes.at(row);
        count(usage, bytes);
        count(logical, bytes);
        hasSidecar[row] = 1;
        if (this.#variants.at(row) === 0) inventory.orphanSidecars += 1;
      }
    }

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
  }
}
