import type { Input } from '../targets/target.ts';

export const MAX_INPUT_LENGTH = 20 * 1024;

const [NUMBER, LENGTH, IS_TEXT] = [0, 1, 2];
const FIELD_BYTES = 12;

/** The case under way, in memory that the watchdog can read even while the fuzzer's thread is stuck. */
export class CurrentCase {
  readonly memory: SharedArrayBuffer;
  readonly #fields: Int32Array;
  readonly #bytes: Buffer;

  constructor(memory = new SharedArrayBuffer(FIELD_BYTES + 2 * MAX_INPUT_LENGTH)) {
    this.memory = memory;
    this.#fields = new Int32Array(memory, 0, 3);
    this.#bytes = Buffer.from(memory, FIELD_BYTES);
  }

  /** From 1. It is 0 between batches. */
  get number(): number {
    return Atomics.load(this.#fields, NUMBER);
  }

  get input(): Input {
    const bytes = this.#bytes.subarray(0, this.#fields[LENGTH]);
    return this.#fields[IS_TEXT] ? bytes.toString('utf16le') : Buffer.from(bytes);
  }

  start(input: Input): void {
    const isText = typeof input === 'string';
    this.#fields[LENGTH] = isText ? this.#bytes.write(input, 'utf16le') : input.copy(this.#bytes);
    this.#fields[IS_TEXT] = Number(isText);
    Atomics.add(this.#fields, NUMBER, 1);
  }

  /** Whether a file is still as it was at the start. */
  isIntact(input: Input): boolean {
    return typeof input === 'string' || input.compare(this.#bytes, 0, input.length) === 0;
  }

  clear(): void {
    Atomics.store(this.#fields, NUMBER, 0);
  }
}
