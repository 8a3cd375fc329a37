import { isAllZero } from '../../../../bytes.ts';
import { elementCounter } from '../../../../limits.ts';
import { NAL } from '../../codecs.ts';
import { malformed, Unreadable } from '../../../../refusal.ts';
import { sizeObstacle, type Obstacle } from '../job.ts';
import type { Sample } from '../read/samples.ts';
import type { Track } from '../read/track.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { words } from '../write/boxes.ts';
import { AvcEntry, splitAtStartCodes, unitType } from './avc-entry.ts';
import { cleanSei } from './sei.ts';
import { checkEntryCount, entryOf, type Stream, type StreamContext } from './stream.ts';

const SLICES = new Set([1, 2, 3, 4, 5, 19, 20, 21]);
/** Delimiters, and the headers of further layers. */
const STRUCTURE = new Set([9, 10, 11, 13, 14, 15]);
/** Ten minutes at 240 frames a second, with 16 slices each, are 2.3 million. */
const MAX_UNITS = 5_000_000;
/** Units other than slices, and the messages in them. A camera writes up to ten for each frame. */
const MAX_SIDE_PARTS = 1_500_000;
/** Of a unit that is not a slice, no more is looked at. A parameter set must fit a 16-bit length. */
const HEAD_BYTES = 0xffff;
/** Decoders must know that x264 before this build wrote a stream, to read its 4:4:4 rightly. */
const FIRST_EXACT_X264 = 151;

export class H264Stream implements Stream {
  readonly entries: Uint8Array[] = [];
  obstacle: Obstacle | undefined;
  readonly #track: Track;
  readonly #context: StreamContext;
  readonly #originals: AvcEntry[];
  /** The number of each original's new entry, while that fits the samples. */
  readonly #numbers = new Map<AvcEntry, number>();
  readonly #countUnit = elementCounter(MAX_UNITS);
  readonly #countSidePart = elementCounter(MAX_SIDE_PARTS);

  constructor(track: Track, context: StreamContext) {
    this.#track = track;
    this.#context = context;
    this.#originals = track.entries.map((entry, index) => {
      checkEntryCount(entry, index + 1);
      return new AvcEntry(entry, context.note);
    });
  }

  async add(sample: Sample): Promise<number> {
    const { source, output, note } = this.#context;
    const entry = entryOf(this.#originals, sample, this.#track);
    const { lengthBytes } = entry;
    const place = { element: 'H.264 frame', offset: sample.offset };
    const end = sample.offset + sample.size;
    const sizeBefore = output.size;
    // The entry is written first, so that it keeps the parameter sets that it came with.
    if (!entry.isInBand) this.#numberOf(entry);

    for (let at = sample.offset; at < end;) {
      this.#countUnit(place);
      const header = await source.read(at, Math.min(lengthBytes + 1, end - at));
      const length = header.subarray(0, lengthBytes).reduce((value, byte) => value * 256 + byte, 0);
      const start = at + lengthBytes;
      if (start >= end) {
        if (!isAllZero(header)) note('other');
        break;
      }
      if (start + length > end) throw new Unreadable(malformed(place, 'is shorter than its parts'));
      if (length > 0 && SLICES.has(unitType(header.subarray(lengthBytes)))) {
        output.copy(at, lengthBytes + length);
      } else if (length > 0) {
        this.#addUnits(
          entry,
          await source.read(start, Math.min(length, HEAD_BYTES)),
          start,
          length,
        );
      }
      at = start + length;
    }
    return output.size === sizeBefore ? 0 : this.#numberOf(entry);
  }

  /** `head` is the beginning of the `length` bytes at `start`. */
  #addUnits(entry: AvcEntry, head: Uint8Array, start: number, length: number): void {
    const { output } = this.#context;
    const units = splitAtStartCodes(head);
    const prefix = (size: number): Uint8Array => words([size]).subarray(4 - entry.lengthBytes);
    for (const unit of units.filter((part) => part.length > 0)) {
      this.#countSidePart(entry.original);
      const skipped = unit.byteOffset - head.byteOffset;
      const size = unit === units.at(-1) ? length - skipped : unit.length;
      const kept = SLICES.has(unitType(unit)) ? unit : this.#clean(entry, unit, size);
      if (kept === unit && size === length) {
        output.copy(start - entry.lengthBytes, entry.lengthBytes + length);
      } else if (kept === unit) {
        output.write(prefix(size));
        output.copy(start + skipped, size);
      } else if (kept) {
        output.write(prefix(kept.length));
        output.write(kept);
      }
    }
  }

  /** What stays of a unit that is not a slice. */
  #clean(entry: AvcEntry, unit: Uint8Array, size: number): Uint8Array | undefined {
    const { note } = this.#context;
    const type = unitType(unit);
    const isWhole = unit.length === size;
    if (isWhole && STRUCTURE.has(type)) return unit;
    if (isWhole && (type === NAL.sequence || type === NAL.picture)) {
      if (entry.add(unit) && entry.isInBand) this.#numbers.delete(entry);
      return unit;
    }
    if (type === NAL.sei) {
      this.#checkEncoder(entry, unit);
      const kept = cleanSei(unit, entry.sequence, note, () => this.#countSidePart(entry.original));
      return kept === unit && !isWhole ? Uint8Array.from(unit) : kept;
    }
    const isFiller = type === NAL.filler && unit.subarray(1, -1).every((byte) => byte === 0xff);
    if (!isFiller && !isAllZero(unit)) noteClues(latin1(unit), note);
    return undefined;
  }

  #checkEncoder({ sequence }: AvcEntry, sei: Uint8Array): void {
    if (sequence?.format?.chroma !== 3) return;
    if (Number(/x264 - core (\d+)/.exec(latin1(sei))?.[1]) < FIRST_EXACT_X264) {
      const problem = 'The video is 4:4:4 H.264 from an old x264, and plays only with its metadata';
      this.obstacle = { code: 'unsupported_codec', problem };
    }
  }

  #numberOf(entry: AvcEntry): number {
    let number = this.#numbers.get(entry);
    if (number === undefined) {
      number = this.entries.push(entry.write());
      checkEntryCount(entry.original, number);
      this.#numbers.set(entry, number);
      this.obstacle ??= entry.sequence && sizeObstacle(entry.sequence);
    }
    return number;
  }
}
