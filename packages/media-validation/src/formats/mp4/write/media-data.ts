import { firstIndex, type ByteSource } from '../../../byte-source.ts';
import { refusalAt, Unreadable } from '../../../refusal.ts';
import { FILE } from '../limits.ts';

/** An iPhone's frames take one piece each. */
const MAX_PIECES = { base: 2_000_000, perSample: 2 };
const MAX_NEW_BYTES = { base: 32 * 1024 * 1024, perSample: 32 };
/** Reading past this much, or past as much as is wanted, is cheaper than reading twice. */
const FREE_GAP_BYTES = 16 * 1024;

interface Copy {
  from: number;
  to: number;
  length: number;
}

/** Fills `target` with as few reads as is worthwhile. */
async function gather(
  source: ByteSource,
  copies: readonly Copy[],
  target: Uint8Array,
): Promise<void> {
  const batches: { start: number; end: number; wanted: number; copies: Copy[] }[] = [];
  for (const copy of copies) {
    const end = copy.from + copy.length;
    const last = batches.at(-1);
    const follows = last !== undefined && copy.from >= last.end;
    if (follows && end - last.start <= 2 * (last.wanted + copy.length) + FREE_GAP_BYTES) {
      last.end = end;
      last.wanted += copy.length;
      last.copies.push(copy);
    } else {
      batches.push({ start: copy.from, end, wanted: copy.length, copies: [copy] });
    }
  }
  for (const batch of batches) {
    const bytes = await readExactly(source, batch.start, batch.end - batch.start);
    for (const { from, to, length } of batch.copies) {
      target.set(bytes.subarray(from - batch.start, from - batch.start + length), to);
    }
  }
}

async function readExactly(
  source: ByteSource,
  offset: number,
  length: number,
): Promise<Uint8Array> {
  const bytes = await source.read(offset, length);
  if (bytes.length < length) throw new Error('The video became shorter while it was being read.');
  return bytes;
}

/** The payload of the new mdat box: ranges of the original, and the few bytes that were rewritten. */
export class MediaData implements ByteSource {
  size = 0;
  readonly #original: ByteSource;
  readonly #maxPieces: number;
  readonly #maxNewBytes: number;
  /** Where each piece starts here. */
  readonly #starts: number[] = [];
  /** Where it starts in the original, or, counted from the original's end and one, in `#written`. */
  readonly #origins: number[] = [];
  #written = new Uint8Array(1024);
  #writtenBytes = 0;
  #nextOrigin = -1;

  constructor(original: ByteSource, samples: number) {
    this.#original = original;
    this.#maxPieces = MAX_PIECES.base + MAX_PIECES.perSample * samples;
    this.#maxNewBytes = MAX_NEW_BYTES.base + MAX_NEW_BYTES.perSample * samples;
  }

  copy(origin: number, length: number): void {
    if (length === 0) return;
    if (origin !== this.#nextOrigin) {
      this.#starts.push(this.size);
      this.#origins.push(origin);
    }
    this.size += length;
    this.#nextOrigin = origin + length;
    if (this.#starts.length > this.#maxPieces || this.#writtenBytes > this.#maxNewBytes) {
      throw new Unreadable(
        refusalAt('too_complex', FILE, 'has too much metadata among its frames'),
      );
    }
  }

  write(bytes: Uint8Array): void {
    const at = this.#writtenBytes;
    this.#writtenBytes += bytes.length;
    this.copy(this.#original.size + 1 + at, bytes.length);
    if (this.#writtenBytes > this.#written.length) {
      const larger = new Uint8Array(2 * this.#writtenBytes);
      larger.set(this.#written);
      this.#written = larger;
    }
    this.#written.set(bytes, at);
  }

  /** It reads the original for as long as it is in use. */
  async read(offset: number, wanted: number): Promise<Uint8Array> {
    const length = Math.max(0, Math.min(wanted, this.size - offset));
    const copies: Copy[] = [];
    for (let piece = this.#pieceAt(offset), to = 0; to < length; piece += 1) {
      const at = offset + to;
      const from = (this.#origins[piece] ?? 0) + at - (this.#starts[piece] ?? 0);
      const end = Math.min(length, to + (this.#starts[piece + 1] ?? this.size) - at);
      copies.push({ from, to, length: end - to });
      to = end;
    }
    const writtenFrom = this.#original.size + 1;
    const [first] = copies;
    if (first?.length === length && first.from < writtenFrom) {
      return readExactly(this.#original, first.from, length);
    }

    const bytes = new Uint8Array(length);
    for (const copy of copies.filter(({ from }) => from >= writtenFrom)) {
      const from = copy.from - writtenFrom;
      bytes.set(this.#written.subarray(from, from + copy.length), copy.to);
    }
    await gather(
      this.#original,
      copies.filter(({ from }) => from < writtenFrom),
      bytes,
    );
    return bytes;
  }

  #pieceAt(offset: number): number {
    return firstIndex(this.#starts.length, (piece) => (this.#starts[piece] ?? 0) > offset) - 1;
  }
}
