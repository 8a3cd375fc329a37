import { isAllZero } from '../../../bytes.ts';
import { words } from '../../../containers/iso/writer.ts';
import { elementCounter } from '../../../limits.ts';
import { malformed, Unreadable, type Place } from '../../../refusal.ts';
import { isParameterSet, type UnitCodec } from '../codecs/units.ts';
import { sequenceObstacle, type Obstacle } from '../job.ts';
import type { Sample } from '../read/sample-list.ts';
import type { Timeline } from '../read/timeline.ts';
import type { Track } from '../read/track.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { cleanSei } from './sei.ts';
import { checkEntryCount, entryOf, type Stream, type StreamContext } from './stream.ts';
import { splitAtStartCodes, UnitEntry } from './unit-entry.ts';

const MAX_UNITS = { base: 5_000_000, perFrame: 16 };
/** Units other than slices, and the messages in them. A camera writes up to ten for each frame. */
const MAX_SIDE_PARTS = { base: 1_500_000, perFrame: 10 };
/** Of a unit that is not a slice, no more is looked at. A parameter set must fit a 16-bit length. */
const HEAD_BYTES = 0xffff;

/** H.264 or HEVC, with only the units that decoding and display need. */
export class UnitStream implements Stream {
  readonly entries: Uint8Array[] = [];
  obstacle: Obstacle | undefined;
  readonly #track: Track;
  readonly #codec: UnitCodec;
  readonly #context: StreamContext;
  readonly #originals: UnitEntry[];
  /** The number of each original's new entry, while that fits the samples. */
  readonly #numbers = new Map<UnitEntry, number>();
  readonly #countUnit: (place: Place) => void;
  readonly #countSidePart: (place: Place) => void;

  constructor({ track, samples }: Timeline, codec: UnitCodec, context: StreamContext) {
    this.#track = track;
    this.#codec = codec;
    this.#context = context;
    this.#originals = track.entries.map((entry, index) => {
      checkEntryCount(entry, index + 1);
      return new UnitEntry(entry, codec, context.note);
    });
    const counter = ({ base, perFrame }: typeof MAX_UNITS): ((place: Place) => void) =>
      elementCounter(Math.max(base, perFrame * samples.length));
    this.#countUnit = counter(MAX_UNITS);
    this.#countSidePart = counter(MAX_SIDE_PARTS);
  }

  async add(sample: Sample): Promise<number> {
    const { source, output, note } = this.#context;
    const entry = entryOf(this.#originals, sample, this.#track);
    const { lengthBytes } = entry;
    const place = { element: `${this.#codec.name} frame`, offset: sample.offset };
    const end = sample.offset + sample.size;
    const sizeBefore = output.size;
    // The entry is written first, so that it keeps the parameter sets that it came with.
    if (!entry.isInBand) this.#numberOf(entry);

    for (let at = sample.offset; at < end;) {
      this.#countUnit(place);
      const header = await source.read(
        at,
        Math.min(lengthBytes + this.#codec.headerBytes, end - at),
      );
      const length = header.subarray(0, lengthBytes).reduce((value, byte) => value * 256 + byte, 0);
      const start = at + lengthBytes;
      if (start >= end) {
        if (!isAllZero(header)) note('other');
        break;
      }
      if (start + length > end) throw new Unreadable(malformed(place, 'is shorter than its parts'));
      if (length > 0 && this.#isSlice(entry, header.subarray(lengthBytes))) {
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
  #addUnits(entry: UnitEntry, head: Uint8Array, start: number, length: number): void {
    const { output } = this.#context;
    const units = splitAtStartCodes(head);
    const prefix = (size: number): Uint8Array => words([size]).subarray(4 - entry.lengthBytes);
    for (const unit of units.filter((part) => part.length > 0)) {
      this.#countSidePart(entry.original);
      const skipped = unit.byteOffset - head.byteOffset;
      const size = unit === units.at(-1) ? length - skipped : unit.length;
      const kept = this.#isSlice(entry, unit) ? unit : this.#clean(entry, unit, size);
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

  #isSlice({ layers }: UnitEntry, unit: Uint8Array): boolean {
    return this.#codec.roleOf(unit) === 'slice' && layers.has(this.#codec.layerOf(unit));
  }

  /** What stays of a unit that is not a slice. */
  #clean(entry: UnitEntry, unit: Uint8Array, size: number): Uint8Array | undefined {
    const { note } = this.#context;
    const { headerBytes } = this.#codec;
    const role = this.#codec.roleOf(unit);
    const isWhole = unit.length === size;
    if (!entry.layers.has(this.#codec.layerOf(unit))) {
      note('extra_images');
      return undefined;
    }
    if (isWhole && role === 'structure') return unit;
    if (isWhole && isParameterSet(role)) {
      if (entry.add(unit) && entry.isInBand) this.#numbers.delete(entry);
      this.#checkSequence(entry);
      return unit;
    }
    if (role === 'sei') {
      const countMessage = (): void => this.#countSidePart(entry.original);
      const kept = cleanSei(unit, { headerBytes, sequence: entry.sequence, note, countMessage });
      return kept === unit && !isWhole ? Uint8Array.from(unit) : kept;
    }
    const isFiller =
      role === 'filler' && unit.subarray(headerBytes, -1).every((byte) => byte === 0xff);
    if (!isFiller && !isAllZero(unit)) noteClues(latin1(unit), note);
    return undefined;
  }

  #checkSequence({ sequence }: UnitEntry): void {
    this.obstacle ??= sequence && sequenceObstacle(sequence, this.#codec);
  }

  #numberOf(entry: UnitEntry): number {
    let number = this.#numbers.get(entry);
    if (number === undefined) {
      number = this.entries.push(entry.write());
      checkEntryCount(entry.original, number);
      this.#numbers.set(entry, number);
      this.#checkSequence(entry);
    }
    return number;
  }
}
