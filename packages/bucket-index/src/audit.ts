import { Column, HashTable } from './hash-table.ts';
import { classifyKey, KEYS, NOBODY } from './keys.ts';

/** The operator's evidence, which no collector removes, and links, which end by their own date. */
const KEPT_APART = [KEYS.record, KEYS.attempt, KEYS.report, KEYS.share];

/** The hash that a key belongs to, unless the key is unknown or evidence. */
export function collectableHashOf(key: string): string | undefined {
  const known = classifyKey(key);
  if (known.class === 'unknown' || KEPT_APART.some(({ parse }) => parse(key))) return undefined;
  return known.sha256;
}

/** From the random end of a ULID. */
const fingerprintOf = (id: string): number => parseInt(id.slice(-7), 36) + 1;

/** What a key that sorts by owner adds to its hash's balance. No sum can undo a release's NaN. */
export function balanceOf(key: string): { sha256: string; balance: number } | undefined {
  const entry = KEYS.entry.parse(key) ?? KEYS.holding.parse(key);
  if (entry) return { sha256: entry.sha256, balance: -fingerprintOf(entry.id) };
  const release = KEYS.release.parse(key);
  return release && { sha256: release.sha256, balance: NaN };
}

/** Tells from a whole listing, in any order, which hashes may hold garbage. It keeps tallies, not keys. */
export class Audit {
  readonly #hashes = new HashTable();
  readonly #parts = new Column();
  readonly #sidecars = new Column();
  readonly #doubts = new Column();
  /** Zero if the claims and the entries pair up. */
  readonly #balance = new Column();
  readonly #claimsWithoutSidecar = new Column();

  /** A place is one hash in one community. */
  readonly #places = new HashTable();
  readonly #claimsAt = new Column();
  readonly #sidecarsAt = new Column();

  readonly #start: string;

  /** With `start`, it tallies only the hashes that begin so. */
  constructor(start = '') {
    this.#start = start;
  }

  /** How many it holds tallies for. */
  get hashes(): number {
    return this.#hashes.size;
  }

  add(key: string): void {
    const sha256 = collectableHashOf(key);
    if (!sha256?.startsWith(this.#start) || KEYS.mark.parse(key)) return;
    const row = this.#hashes.rowOf(sha256);
    const takedown = KEYS.takedown.parse(key);
    if (takedown?.mode === 'erased' || KEYS.erasure.parse(key)) this.#doubts.add(row, 1);
    if (takedown) return;
    this.#parts.add(row, 1);

    this.#balance.add(row, balanceOf(key)?.balance ?? 0);
    const claim = KEYS.claim.parse(key);
    if (claim) {
      const place = this.#placeOf(row, claim.community);
      if (claim.owner !== NOBODY) this.#balance.add(row, fingerprintOf(claim.id));
      this.#claimsAt.add(place, 1);
      if (this.#sidecarsAt.at(place) === 0) this.#claimsWithoutSidecar.add(row, 1);
    }
    const sidecar = KEYS.sidecar.parse(key);
    if (sidecar) {
      const place = this.#placeOf(row, sidecar.community);
      this.#sidecars.add(row, 1);
      this.#sidecarsAt.add(place, 1);
      this.#claimsWithoutSidecar.add(row, -this.#claimsAt.at(place));
    }
  }

  isSuspect(sha256: string): boolean {
    return sha256.startsWith(this.#start) && this.#isSuspect(this.#hashes.rowOf(sha256));
  }

  hasSuspects(): boolean {
    for (let row = 0; row < this.#hashes.size; row += 1) if (this.#isSuspect(row)) return true;
    return false;
  }

  /** For a `Shortlist`: each hash's first 32 bits and its balance, which is NaN if it has another fault. */
  *balances(): Generator<[number, number]> {
    for (let row = 0; row < this.#hashes.size; row += 1)
      yield [this.#hashes.startOf(row), this.#balanceAt(row)];
  }

  #isSuspect(row: number): boolean {
    return this.#balanceAt(row) !== 0;
  }

  #balanceAt(row: number): number {
    if (this.#parts.at(row) === 0) return 0;
    const hasFault =
      this.#sidecars.at(row) === 0 ||
      this.#doubts.at(row) !== 0 ||
      this.#claimsWithoutSidecar.at(row) !== 0;
    return hasFault ? NaN : this.#balance.at(row);
  }

  #placeOf(row: number, community: string): number {
    return this.#places.rowOf(row.toString(16).padStart(32, '0') + community.replaceAll('-', ''));
  }
}
