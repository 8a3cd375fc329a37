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
    if (takedown?.mode === 'erased' || KEYS.release.parse(key) || KEYS.erasure.parse(key))
      this.#doubts.add(row, 1);
    if (takedown) return;
    this.#parts.add(row, 1);

    const entry = KEYS.entry.parse(key) ?? KEYS.holding.parse(key);
    if (entry) this.#balance.add(row, -fingerprintOf(entry.id));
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

  #isSuspect(row: number): boolean {
    const faults = [this.#doubts, this.#balance, this.#claimsWithoutSidecar];
    return (
      this.#parts.at(row) > 0 &&
      (this.#sidecars.at(row) === 0 || faults.some((column) => column.at(row) !== 0))
    );
  }

  #placeOf(row: number, community: string): number {
    return this.#places.rowOf(row.toString(16).padStart(32, '0') + community.replaceAll('-', ''));
  }
}
