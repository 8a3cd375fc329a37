import { haveSameBytes, u8 } from '../../../bytes.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import {
  openBox,
  requireBox,
  VIDEO_ENTRY_BYTES,
  type Box,
} from '../../../containers/iso/reader.ts';
import { malformed, Unreadable } from '../../../refusal.ts';
import { Bits, unescape } from '../codecs/bits.ts';
import { HEVC } from '../codecs/hevc.ts';
import { fitsRecord } from '../codecs/sei.ts';
import { isParameterSet, type Sequence, type UnitCodec, type UnitRole } from '../codecs/units.ts';
import { codedSizeOf } from '../headers.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { writePictureEntry } from './picture-entry.ts';
import { writeRecord } from './records.ts';
import { cleanSei } from './sei.ts';

/** The entries that leave their parameter sets to the samples. */
const IN_BAND = /^(?:avc3|dvav|hev1|dvhe)$/;
/** An avcC record has five bits to count sequences, and eight for pictures. */
const MAX_SETS = new Map<UnitRole, number>([
  ['video_set', 0x10],
  ['sequence_set', 0x1f],
  ['picture_set', 0xff],
]);
const MAX_RECORD_MESSAGES = 16;

/** Some writers put several units under one length, with the start codes of a raw stream between. */
export function splitAtStartCodes(bytes: Uint8Array): Uint8Array[] {
  const units: Uint8Array[] = [];
  let start = 0;
  for (let at = bytes.indexOf(1, 2); at >= 0; at = bytes.indexOf(1, at + 1)) {
    if (bytes[at - 1] !== 0 || bytes[at - 2] !== 0) continue;
    const unit = bytes.subarray(start, at);
    units.push(unit.subarray(0, unit.findLastIndex((byte) => byte !== 0) + 1));
    start = at + 1;
  }
  return [...units, bytes.subarray(start)];
}

/** An H.264 or HEVC sample entry, and the parameter sets that are in force for its samples. */
export class UnitEntry {
  readonly original: Box;
  readonly codec: UnitCodec;
  /** Of the length before each unit of a sample. */
  readonly lengthBytes: number;
  /** The entry leaves its parameter sets to the samples, so theirs decide its size too. */
  readonly isInBand: boolean;
  /** The layers that the record has parameter sets for. No other can be decoded. */
  readonly layers = new Set([0]);
  /** The latest sequence parameter set. */
  sequence: Sequence | undefined;
  readonly #sets = new Map<UnitRole, Map<string, Uint8Array>>();
  readonly #messages: Uint8Array[] = [];

  constructor(entry: Box, codec: UnitCodec, note: NoteRemoval) {
    this.original = openBox(entry, VIDEO_ENTRY_BYTES);
    this.codec = codec;
    const record = requireBox(this.original, codec.recordType).fields;
    const { lengthBytes, units, end } = codec.readRecord(record);
    this.lengthBytes = lengthBytes;
    for (const unit of units.flatMap(splitAtStartCodes)) {
      if (isParameterSet(codec.roleOf(unit))) {
        this.layers.add(codec.layerOf(unit));
        this.add(unit);
      } else if (codec === HEVC && codec.roleOf(unit) === 'sei') {
        const { headerBytes } = codec;
        const kept = cleanSei(unit, { headerBytes, sequence: undefined, note, admits: fitsRecord });
        if (kept && this.#messages.length < MAX_RECORD_MESSAGES) this.#messages.push(kept);
      } else if (unit.length > 0) {
        noteClues(latin1(unit), note);
      }
    }
    if (record.length > end + 4) noteClues(latin1(record.subarray(end)), note);
    this.isInBand = IN_BAND.test(entry.type) || !this.sequence;
  }

  /** Takes a parameter set, and says whether samples from now on need a new entry. */
  add(unit: Uint8Array): boolean {
    const role = this.codec.roleOf(unit);
    const layer = this.codec.layerOf(unit);
    const sets = this.#sets.get(role) ?? new Map<string, Uint8Array>();
    this.#sets.set(role, sets);
    const sequence =
      role === 'sequence_set' && layer === 0 ? this.codec.readSequence(unit) : undefined;
    const key = `${layer} ${sequence?.id ?? this.#idOf(unit, role)}`;
    const known = sets.get(key);
    if (known && haveSameBytes(known, unit)) return false;
    this.sequence = sequence ?? this.sequence;
    const isFirst = sets.size === 0;
    if (known || sets.size < (MAX_SETS.get(role) ?? 0)) sets.set(key, Uint8Array.from(unit));
    // Some encoders change a picture parameter set with every frame. It stays in the samples.
    return role !== 'picture_set' || isFirst;
  }

  write(): Uint8Array {
    const { codec, original, lengthBytes, sequence } = this;
    const units = [...this.#sets.values()].flatMap((sets) => [...sets.values()]);
    const first = units.find(
      (unit) => codec.roleOf(unit) === 'sequence_set' && codec.layerOf(unit) === 0,
    );
    if (!first || !sequence)
      throw new Unreadable(malformed(original, `has no ${codec.name} parameter sets`));
    return writePictureEntry(original, {
      type: codec.entryType,
      size: this.isInBand ? sequence : codedSizeOf(original),
      settings: [writeRecord(codec, { first, units: [...units, ...this.#messages], lengthBytes })],
    });
  }

  #idOf(unit: Uint8Array, role: UnitRole): number {
    const body = unit.subarray(this.codec.headerBytes, 12);
    return role === 'picture_set' ? new Bits(unescape(body)).code() : u8(body, 0) >> 4;
  }
}
