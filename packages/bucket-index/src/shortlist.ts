import { balanceOf, type Audit } from './audit.ts';

/** By their first 22 bits. With ten million files, a group has two or three. */
const GROUPS = 2 ** 22;

const groupOf = (sha256: string): number => parseInt(sha256.slice(0, 6), 16) >> 2;

/**
 * Joins the audits of a bucket's slices in 32 MB, whatever its size. Owners' lists do not sort by hash,
 * so this takes them instead, once. It names every hash that one whole audit would, and a few beside each.
 */
export class Shortlist {
  /** Zero if all is in order. */
  readonly #balances = new Float64Array(GROUPS);

  /** Takes a key that is in no slice: an entry, a holding or a release. */
  add(key: string): void {
    const { sha256, balance } = balanceOf(key) ?? {};
    if (sha256 && balance !== undefined) this.#add(groupOf(sha256), balance);
  }

  addSlice(audit: Audit): void {
    for (const [start, balance] of audit.balances()) this.#add(start >>> 10, balance);
  }

  hasSuspects(): boolean {
    return this.#balances.some((balance) => balance !== 0);
  }

  isSuspect(sha256: string): boolean {
    return this.#balances[groupOf(sha256)] !== 0;
  }

  #add(group: number, amount: number): void {
    this.#balances[group] = (this.#balances[group] ?? 0) + amount;
  }
}
