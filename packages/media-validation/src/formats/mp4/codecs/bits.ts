import { u8 } from '../../../bytes.ts';

/** H.264 and HEVC put a 3 after two zeros wherever the next byte could make a start code. */
export function unescape(bytes: Uint8Array): Uint8Array {
  return bytes.filter((byte, at) => byte !== 3 || bytes[at - 1] !== 0 || bytes[at - 2] !== 0);
}

export function escape(bytes: Uint8Array): number[] {
  const escaped: number[] = [];
  for (const byte of bytes) {
    if (byte <= 3 && escaped.at(-1) === 0 && escaped.at(-2) === 0) escaped.push(3);
    escaped.push(byte);
  }
  return escaped;
}

/** Reads past the end give zeros. */
export class Bits {
  position = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isOverrun(): boolean {
    return this.position > this.#bytes.length * 8;
  }

  read(count: number): number {
    let value = 0;
    for (const end = this.position + count; this.position < end; this.position += 1) {
      value = value * 2 + ((u8(this.#bytes, this.position >> 3) >> (7 - (this.position & 7))) & 1);
    }
    return value;
  }

  flag(): boolean {
    return this.read(1) === 1;
  }

  /** An unsigned exponential Golomb code. A signed one has the same length. */
  code(): number {
    let zeros = 0;
    while (zeros < 32 && !this.flag()) zeros += 1;
    return 2 ** zeros - 1 + this.read(zeros);
  }

  skipCodes(count: number): void {
    for (let left = count; left > 0 && !this.isOverrun; left -= 1) this.code();
  }
}
