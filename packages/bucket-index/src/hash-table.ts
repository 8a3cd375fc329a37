const WORDS = 8;
/** Arrays of up to 64 bytes cost next to nothing to make. */
const FIRST_CAPACITY = 2;

/** From 8 lowercase hex digits, without the copy that `parseInt` needs. */
function wordAt(hex: string, start: number): number {
  let word = 0;
  for (let at = start; at < start + 8; at += 1) {
    const code = hex.charCodeAt(at);
    word = (word << 4) | ((code & 15) + 9 * (code >> 6));
  }
  return word;
}

/** Numbers by row, all 0 at first. */
export class Column {
  #values = new Float64Array(FIRST_CAPACITY);

  at(row: number): number {
    return this.#values[row] ?? 0;
  }

  add(row: number, amount: number): void {
    if (row >= this.#values.length) {
      const grown = new Float64Array(row * 2);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[row] = this.at(row) + amount;
  }
}

/**
 * Numbers hashes from 0, in the order that they are first seen. It is not a Map, because the engine
 * lets its heap grow to several times what it holds, and a million tallies took 770 MB that way.
 */
export class HashTable {
  size = 0;
  #hashes = new Int32Array(FIRST_CAPACITY * WORDS);
  /** Each holds a row plus one, or 0. At least half are free. */
  #slots = new Uint32Array(FIRST_CAPACITY * 2);

  rowOf(sha256: string): number {
    if (this.size * WORDS === this.#hashes.length) this.#grow();
    // It is written as the next row, which it becomes only if it is new.
    for (let word = 0; word < WORDS; word += 1)
      this.#hashes[this.size * WORDS + word] = wordAt(sha256, word * 8);
    const row = this.#findOrPlace(this.size);
    if (row === this.size) this.size += 1;
    return row;
  }

  /** The first 32 bits of a row's hash. */
  startOf(row: number): number {
    return this.#hashes[row * WORDS] ?? 0;
  }

  #findOrPlace(row: number): number {
    for (let slot = this.#scatter(row); ; slot += 1) {
      slot &= this.#slots.length - 1;
      const occupant = (this.#slots[slot] ||= row + 1) - 1;
      if (this.#areSame(occupant, row)) return occupant;
    }
  }

  /** From all words, since keys need not be true hashes. */
  #scatter(row: number): number {
    let mixed = 0;
    for (let word = 0; word < WORDS; word += 1) {
      mixed = Math.imul(mixed ^ (this.#hashes[row * WORDS + word] ?? 0), 0x9e3779b1);
      mixed ^= mixed >>> 15;
    }
    return mixed;
  }

  #areSame(a: number, b: number): boolean {
    for (let word = 0; word < WORDS; word += 1)
      if (this.#hashes[a * WORDS + word] !== this.#hashes[b * WORDS + word]) return false;
    return true;
  }

  #grow(): void {
    const hashes = new Int32Array(this.#hashes.length * 2);
    hashes.set(this.#hashes);
    this.#hashes = hashes;
    this.#slots = new Uint32Array(this.#slots.length * 2);
    for (let row = 0; row < this.size; row += 1) this.#findOrPlace(row);
  }
}
